#include "meta/definition.h"

#include "format/schema/check.h"
#include "meta/expected_inserters.h"
#include "meta/sort_spec.h"
#include "meta/storage_hint.h"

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

std::shared_ptr<const PartLayout> layout_of(const TableDefinition& definition) {
  std::vector<std::vector<size_t>> groups;
  groups.reserve(definition.groups.size());
  for (const GroupDefinition& group : definition.groups) groups.push_back(group.columns);
  return std::make_shared<PartLayout>(definition.schema, std::move(groups));
}

}  // namespace zebra
