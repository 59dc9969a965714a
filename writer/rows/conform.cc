#include "writer/rows/conform.h"

#include <fmt/format.h>

#include "format/column/text_column.h"
#include "writer/rows/column_filler.h"
#include "zebra/error.h"

namespace zebra {
namespace {

bool is_number(const Type& type) { return type.id >= TypeId::Int8 && type.id <= TypeId::Decimal; }

bool needs_converting(const Type& from, const Type& to) {
  return from != to && (from.id == TypeId::Null || (is_number(from) && is_number(to)) ||
                        (from.id == TypeId::String && to.id == TypeId::Bytes));
}

Column convert(const Type& from, const Column& source, const Field& to, bool round) {
  const ColumnFiller filler(to, round);
  Column column = filler.start(source.length);
  size_t row = 0;
  try {
    for (; row < source.length; ++row) filler.put(column, row, value_at(from, source, row));
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("row {} of the batch: {}", row + 1, error.what()));
  }
  filler.finish(column, source.length);
  return column;
}

}  // namespace

ArrowBatch conform(const Schema& table, const ArrowSchema& schema, ArrowArray* array, bool round) {
  ArrowHandle<ArrowArray> owned(array);
  const Schema given = import_schema(schema);
  std::optional<Schema> accepted;
  for (size_t i = 0; i < std::min(given.fields.size(), table.fields.size()); ++i) {
    if (!needs_converting(given.fields[i].type, table.fields[i].type)) continue;
    if (!accepted) accepted = table;
    accepted->fields[i] = {table.fields[i].name, given.fields[i].type};
  }
  if (!accepted) return {table, schema, owned.get()};

  const ArrowBatch source(*accepted, schema, owned.get());
  Batch batch{.num_rows = source.num_rows()};
  for (size_t i = 0; i < table.fields.size(); ++i) {
    const Type& type = accepted->fields[i].type;
    Column column = plain_column(source, type, i, 0, batch.num_rows);
    if (type != table.fields[i].type) column = convert(type, column, table.fields[i], round);
    batch.columns.push_back(std::move(column));
  }
  return {table, std::move(batch)};
}

Column plain_column(const ArrowBatch& batch, const Type& type, size_t column, size_t first,
                    size_t count) {
  Column plain = empty_column(type);
  batch.append_to(plain, column, first, count);
  return plain;
}

}  // namespace zebra
