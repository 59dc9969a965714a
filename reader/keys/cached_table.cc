#include "reader/keys/cached_table.h"

#include "format/base/search.h"

namespace zebra {
namespace {

// The tables of a union share a cache, so it may outlive the table that has this part's slot.
struct PartWithSlot final : CachedPart {
  using CachedPart::CachedPart;
  std::shared_ptr<const void> slots;
};

}  // namespace

CachedTable::CachedTable(const OpenTable& table) : table_(table) {
  for (size_t number = 0; number < table.manifest.num_parts(); ++number) {
    const uint64_t rows = table.manifest.part_rows(number);
    if (rows == 0) continue;
    numbers_.push_back(number);
    first_rows_.push_back(first_rows_.back() + rows);
  }
  slots_ = std::make_shared<std::vector<Cache::Slot<CachedPart>>>(numbers_.size());
}

size_t CachedTable::part_holding(uint64_t row) const { return start_holding(first_rows_, row); }

std::unique_ptr<CachedPart> CachedTable::load(size_t part) const {
  auto loaded =
      std::make_unique<PartWithSlot>(cache(), table_.layout, table_.manifest.part(numbers_[part]));
  loaded->slots = slots_;
  return loaded;
}

const CachedTable& cached_table(const OpenTable& table) {
  return table.cached.get([&] { return std::make_shared<CachedTable>(table); });
}

size_t start_holding(const std::vector<uint64_t>& starts, uint64_t row) {
  return first_not(1, starts.size() - 1, [&](size_t i) { return starts[i] <= row; }) - 1;
}

}  // namespace zebra
