#include "reader/union/working_columns.h"

namespace zebra {
namespace {

bool is_whole(const Selector& selector) {
  return selector.kind == Selector::Kind::Stored && selector.path.size() == 1 && !selector.keys;
}

}  // namespace

size_t WorkingColumns::add(Selector column) {
  selectors_.push_back(std::move(column));
  return selectors_.size() - 1;
}

size_t WorkingColumns::need(const Field& column) {
  for (size_t i = 0; i < selectors_.size(); ++i) {
    if (is_whole(selectors_[i]) && selectors_[i].path[0] == column.name) return i;
  }
  return add(Selector::whole(column));
}

void WorkingColumns::need_key_and_version(const Schema& schema, const SortInfo& sort) {
  for (const SortColumn& column : sort.columns) need(schema.fields[schema.index_of(column.name)]);
  if (!sort.version_column.empty()) need(schema.fields[schema.index_of(sort.version_column)]);
}

Schema WorkingColumns::schema() const {
  Schema schema = schema_of(selectors_);
  for (size_t i = 0; i < selectors_.size(); ++i) {
    schema.fields[i].name = is_whole(selectors_[i]) ? selectors_[i].path[0] : std::string(1, '\0');
  }
  return schema;
}

}  // namespace zebra
