#include "reader/union/common_definition.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "format/schema/nested.h"
#include "meta/folder/table_folder.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

const std::string& name_of(const OpenTable& table) { return table.manifest.folder().shown(); }

// Makes `field` promise no more than `other`, whose values are of the same kind.
void loosen(Field& field, const Field& other) {
  field.nullable |= other.nullable;
  field.type.keys_sorted &= other.type.keys_sorted;
  for (size_t i = 0; i < field.type.children.size(); ++i) {
    loosen(field.type.children[i], other.type.children[i]);
  }
}

class Columns {
 public:
  explicit Columns(TableDefinition& common) : common_(common) {}

  void add(const OpenTable& table) {
    const size_t first_new = seen_.size();
    std::vector<size_t> positions;
    const Schema schema = table.layout->readable_schema();
    positions.reserve(schema.fields.size());
    for (const Field& field : schema.fields) positions.push_back(add(field, table));
    for (const GroupDefinition& group : table.manifest.definition().groups) {
      GroupDefinition& target = group_like(group);
      for (const size_t column : group.columns) {
        if (positions[column] >= first_new) target.columns.push_back(positions[column]);
      }
      for (Piece piece : group.pieces) {
        piece.path[0] = static_cast<uint32_t>(positions[piece.path[0]]);
        if (piece.path[0] >= first_new) target.pieces.push_back(std::move(piece));
      }
    }
  }

  void finish(size_t num_tables) {
    for (size_t i = 0; i < seen_.size(); ++i) {
      common_.schema.fields[i].nullable |= seen_[i].times < num_tables;
    }
    std::erase_if(common_.groups, [](const GroupDefinition& group) {
      return group.columns.empty() && group.pieces.empty();
    });
  }

 private:
  struct Seen {
    const OpenTable* first_in;
    size_t times;
  };

  size_t add(const Field& field, const OpenTable& table) {
    std::vector<Field>& fields = common_.schema.fields;
    const auto [place, is_new] = positions_.try_emplace(field.name, fields.size());
    const size_t position = place->second;
    if (is_new) {
      fields.push_back(field);
      seen_.push_back({&table, 0});
    } else if (!same_values(fields[position].type, field.type)) {
      throw InvalidArgument(fmt::format(
          "the column {} is {} in {}, but {} in {}", quoted_for_message(field.name),
          printable(fields[position].type.to_string()), name_of(*seen_[position].first_in),
          printable(field.type.to_string()), name_of(table)));
    }
    loosen(fields[position], field);
    ++seen_[position].times;
    return position;
  }

  GroupDefinition& group_like(const GroupDefinition& group) {
    const auto [place, is_new] = groups_.try_emplace(group.name, common_.groups.size());
    if (is_new) common_.groups.push_back({.name = group.name, .codec = group.codec, .versions = 0});
    GroupDefinition& known = common_.groups[place->second];
    known.versions = std::max(known.versions, group.versions);
    if (!known.access) known.access = group.access;
    return known;
  }

  TableDefinition& common_;
  std::unordered_map<std::string, size_t> positions_;
  std::unordered_map<std::string_view, size_t> groups_;
  std::vector<Seen> seen_;
};

std::string describe_order(const OpenTable& table) {
  const std::optional<SortInfo>& sort = table.manifest.definition().sort;
  if (!sort) return name_of(table) + " is not sorted";
  return printable(fmt::format(
      "{} is sorted by {} ({}) with {}", name_of(table), sort->to_string(), sort->comparator,
      sort->version_column.empty() ? "no versions" : "versions in " + sort->version_column));
}

bool share_order(const SortInfo& a, const SortInfo& b) {
  const auto [a_end, b_end] = std::ranges::mismatch(a.columns, b.columns);
  return a.comparator == b.comparator && (a_end == a.columns.end() || b_end == b.columns.end());
}

std::optional<SortInfo> common_order(OpenTables tables, std::string& disagreement) {
  const auto sort_of = [](const auto& table) -> const std::optional<SortInfo>& {
    return table->manifest.definition().sort;
  };
  const auto& shortest = *std::ranges::min_element(tables, {}, [&](const auto& table) {
    return sort_of(table) ? sort_of(table)->columns.size() : 0;
  });
  std::optional<SortInfo> common = sort_of(shortest);
  for (const auto& table : tables) {
    if (sort_of(table) == sort_of(shortest)) continue;
    disagreement = describe_order(*shortest) + ", but " + describe_order(*table);
    if (!common || !share_order(*common, *sort_of(table))) return std::nullopt;
    common->version_column.clear();
  }
  return common;
}

}  // namespace

std::shared_ptr<const TableDefinition> common_definition(OpenTables tables,
                                                         std::string& disagreement) {
  const ClosedTable& first = tables[0]->manifest;
  if (tables.size() == 1 && std::ranges::count(first.dropped_groups(), true) == 0) {
    return {tables[0], &first.definition()};
  }
  TableDefinition common{.schema = {.metadata = first.definition().schema.metadata},
                         .sort = common_order(tables, disagreement)};
  Columns columns(common);
  for (const auto& table : tables) columns.add(*table);
  columns.finish(tables.size());
  return std::make_shared<const TableDefinition>(std::move(common));
}

}  // namespace zebra
