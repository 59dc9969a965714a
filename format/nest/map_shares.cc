#include "format/nest/map_shares.h"

#include <algorithm>
#include <unordered_map>

#include "format/column/pick_rows.h"
#include "format/column/text_column.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// The entries of some columns of maps, to be picked from.
class Entries {
 public:
  Entries(const Type& map, std::span<const Column> sources) : type_(map.children[0].type) {
    for (const Column& maps : sources) entries_.push_back(maps.children.data());
  }

  std::string_view key(RowRef entry) const {
    return entries_[entry.batch]->children[0].text(entry.row);
  }

  void sort(std::span<RowRef> entries) const {
    const auto before = [this](RowRef a, RowRef b) { return key(a) < key(b); };
    if (!std::ranges::is_sorted(entries, before)) std::ranges::sort(entries, before);
  }

  void fill(Column& maps, std::span<const RowRef> entries) const {
    maps.children[0] = pick_column(type_, entries_, entries);
  }

 private:
  const Type& type_;
  std::vector<const Column*> entries_;
};

void add_entries(const Column& maps, size_t row, size_t source, std::vector<RowRef>& entries) {
  for (size_t item = maps.first_item(row); item < maps.first_item(row + 1); ++item) {
    entries.push_back({static_cast<uint32_t>(source), static_cast<uint32_t>(item)});
  }
}

void end_map(Column& maps, size_t entries) {
  maps.offsets.push(static_cast<uint32_t>(entries));
  ++maps.length;
}

}  // namespace

std::vector<Column> split_into_shares(const StoredNode& node, const Column& maps) {
  std::unordered_map<std::string_view, size_t> share_of;
  std::vector<Column> shares;
  for (const StoredNode& share : node.shares) {
    for (const std::string& key : share.keys) share_of.emplace(key, shares.size());
    shares.push_back(empty_column(node.type()));
  }
  const Entries entries(node.type(), {&maps, 1});
  std::vector<std::vector<RowRef>> picks(shares.size());
  std::vector<RowRef> map;
  for (size_t row = 0; row < maps.length; ++row) {
    map.clear();
    add_entries(maps, row, 0, map);
    entries.sort(map);
    for (size_t i = 0; i < map.size(); ++i) {
      const std::string_view key = entries.key(map[i]);
      if (i != 0 && key == entries.key(map[i - 1])) {
        throw InvalidArgument("a map that is split over groups has the key " +
                              quoted_for_message(key) + " twice");
      }
      const auto placed = share_of.find(key);
      picks[placed == share_of.end() ? shares.size() - 1 : placed->second].push_back(map[i]);
    }
    for (size_t i = 0; i < shares.size(); ++i) end_map(shares[i], picks[i].size());
  }
  for (size_t i = 0; i < shares.size(); ++i) entries.fill(shares[i], picks[i]);
  return shares;
}

Column join_shares(const Type& type, size_t length, std::vector<Column> shares) {
  if (shares.size() == 1) return std::move(shares[0]);
  const Entries entries(type, shares);
  Column maps = empty_column(type);
  std::vector<RowRef> picks;
  for (size_t row = 0; row < length; ++row) {
    const size_t first = picks.size();
    for (size_t i = 0; i < shares.size(); ++i) add_entries(shares[i], row, i, picks);
    entries.sort(std::span(picks).subspan(first));
    end_map(maps, picks.size());
  }
  entries.fill(maps, picks);
  return maps;
}

}  // namespace zebra
