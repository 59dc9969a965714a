#include "reader/scanner/cell_table.h"

#include <algorithm>
#include <numeric>

#include "format/base/ordinal.h"
#include "format/key/row_key.h"

namespace zebra {

CellTable::CellTable(const OpenUnion& source)
    : definition(source.definition),
      sources(cell_sources(*definition)),
      may_lack_cells(std::ranges::none_of(sources, &CellSource::in_every_row)) {
  for (const GroupDefinition& group : source.groups()) {
    families.push_back({group.name, group.versions});
  }
  const std::optional<SortInfo>& sort = source.sort();
  if (!sort) {
    key_columns = {Selector::row_id()};
    return;
  }
  key_order.emplace(source.schema(), *sort);
  keys_are_bytes = true;
  const ByteOrder order = key_order->byte_order();
  for (const KeyOrder::Term& term : key_order->terms()) {
    key_columns.push_back(Selector::whole(term.field));
    const bool text_is_exact = order == ByteOrder::Ascending || order == ByteOrder::Descending;
    if (is_text(term.field.type) ? !text_is_exact : is_float(term.field.type))
      keys_are_bytes = false;
  }
  if (sort->version_column.empty()) return;
  const Schema& schema = source.schema();
  version_column = Selector::whole(schema.fields[schema.index_of(sort->version_column)]);
  versioned_order.emplace(schema_of(key_columns), SortInfo{sort->columns, sort->comparator});
}

Column CellTable::row_keys(const Batch& batch) const {
  if (!key_order) return encode_row_ids(batch.columns[0]);
  std::vector<const Column*> columns(key_columns.size());
  std::iota(columns.begin(), columns.end(), batch.columns.data());
  return encode_row_keys(*key_order, columns);
}

const CellTable& cell_table(const OpenUnion& source) {
  return source.cells.get([&] { return std::make_shared<const CellTable>(source); });
}

}  // namespace zebra
