#include "meta/definition.h"

#include <array>

#include "format/base/bytes.h"
#include "format/schema/check.h"
#include "meta/cell_view.h"
#include "meta/protocol/expected_inserters.h"
#include "meta/syntax/sort_spec.h"
#include "meta/syntax/storage_hint.h"

namespace zebra {

TableDefinition define_table(const Schema& schema, const std::string& storage_hint,
                             const std::string& sort_columns, const std::string& comparator,
                             const Options& options) {
  check_schema(schema);
  TableDefinition definition{
      .schema = schema,
      .groups = parse_storage_hint(storage_hint, schema),
      .sort = parse_sort(sort_columns, comparator, options.version_column, schema),
      .expected = normalized(options.expected)};
  cell_sources(definition);  // Refuses qualifiers that collide.
  for (const GroupDefinition& group : definition.groups) {
    if (!group.access) continue;
    (options.storage ? options.storage : local_storage())->check_access(*group.access);
  }
  return definition;
}

std::string_view first_difference(const TableDefinition& a, const TableDefinition& b) {
  if (a.schema != b.schema) return "schema";
  if (a.groups != b.groups) return "storage hint";
  return a.sort != b.sort ? "sort order" : "set of expected inserters";
}

Placement placement_of(const TableDefinition& definition) {
  const std::vector<Field>& fields = definition.schema.fields;
  Placement placement(fields.size());
  for (uint32_t group = 0; group < definition.groups.size(); ++group) {
    const auto place = [&](std::span<const uint32_t> path, const std::string* key) {
      require(placement.place(fields, path, key, group) == Placement::Outcome::Placed,
              "a group has a column that is not its own");
    };
    for (const size_t column : definition.groups[group].columns) {
      place(std::array{static_cast<uint32_t>(column)}, nullptr);
    }
    for (const Piece& piece : definition.groups[group].pieces) {
      if (piece.keys.empty()) place(piece.path, nullptr);
      for (const std::string& key : piece.keys) place(piece.path, &key);
    }
  }
  require(!fields.empty() && placement.unplaced().empty(), "the groups do not cover the columns");
  return placement;
}

std::shared_ptr<const PartLayout> layout_of(const TableDefinition& definition,
                                            std::vector<bool> dropped) {
  dropped.resize(definition.groups.size());
  return std::make_shared<PartLayout>(definition.schema, placement_of(definition),
                                      std::move(dropped), definition.sort);
}

}  // namespace zebra
