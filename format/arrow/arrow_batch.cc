#include "format/arrow/arrow_batch.h"

#include <fmt/core.h>

#include "format/arrow/arrow_column.h"
#include "format/base/bits.h"
#include "format/column/check_column.h"
#include "format/column/text_column.h"
#include "format/schema/nested.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

void require_columns(const Schema& table, size_t given) {
  if (given == table.fields.size()) return;
  throw InvalidArgument(
      fmt::format("the batch has {} columns, but the table has {}", given, table.fields.size()));
}

void require_match(const Field& wanted, const Field& given) {
  if (given.name != wanted.name) {
    throw InvalidArgument(
        fmt::format("the batch has {} in its place", quoted_for_message(given.name)));
  }
  if (!same_values(given.type, wanted.type)) {
    throw InvalidArgument(fmt::format("the table has {}, but the batch has {}",
                                      wanted.type.to_string(), given.type.to_string()));
  }
}

void require_values(const Field& field, const ArrowColumn& column, size_t rows) {
  const std::optional<ArrowColumn::Null> null = column.first_forbidden_null(field, rows);
  if (!null) return;
  if (null->field == &field) {
    throw InvalidArgument(
        fmt::format("it is NOT NULL, but row {} of the batch is null", null->row + 1));
  }
  throw InvalidArgument(fmt::format("{} in it is NOT NULL, but is null in row {} of the batch",
                                    quoted_for_message(null->field->name), null->row + 1));
}

}  // namespace

void require_match(const Schema& table, const Schema& given) {
  require_columns(table, given.fields.size());
  for (size_t i = 0; i < table.fields.size(); ++i) {
    naming_column(table.fields[i], [&] { require_match(table.fields[i], given.fields[i]); });
  }
}

struct ArrowBatch::Rows {
  void add(const Type& type, ArrowColumn column) {
    if (type.has_text_offsets() || type.is_nested()) uneven_columns.push_back(columns.size());
    fixed_bytes += type.width();
    columns.push_back(std::move(column));
  }

  std::optional<ArrowHandle<ArrowArray>> array;
  Batch batch;
  size_t count = 0;
  std::vector<ArrowColumn> columns;
  std::vector<size_t> uneven_columns;  // Of text or nested values.
  size_t fixed_bytes = 0;              // Of a row of the others.
};

ArrowBatch::ArrowBatch(const Schema& table, const ArrowSchema& schema, ArrowArray* array) {
  if (array->release == nullptr) throw InvalidArgument("the Arrow array was already released");
  auto rows = std::make_shared<Rows>();
  const ArrowArray& batch = *rows->array.emplace(array);
  require_columns(table, static_cast<size_t>(batch.n_children));
  rows->count = static_cast<size_t>(batch.length);
  const auto offset = static_cast<size_t>(batch.offset);
  const auto* validity =
      static_cast<const uint8_t*>(batch.n_buffers > 0 ? batch.buffers[0] : nullptr);
  for (size_t row = 0; validity != nullptr && batch.null_count != 0 && row < rows->count; ++row) {
    if (!get_bit(validity, offset + row)) {
      throw InvalidArgument(fmt::format("row {} of the batch is null as a whole", row + 1));
    }
  }
  rows->columns.reserve(table.fields.size());
  for (size_t i = 0; i < table.fields.size(); ++i) {
    const Field& field = table.fields[i];
    naming_column(field, [&] {
      if (batch.children[i]->length < batch.offset + batch.length) {
        throw InvalidArgument("it is shorter than the batch");
      }
      rows->add(field.type, {field.type, *schema.children[i], *batch.children[i], offset});
      require_values(field, rows->columns.back(), rows->count);
    });
  }
  rows_ = std::move(rows);
}

ArrowBatch::ArrowBatch(const Schema& table, Batch batch) {
  require_columns(table, batch.columns.size());
  for (size_t i = 0; i < table.fields.size(); ++i) {
    const Field& field = table.fields[i];
    naming_column(field, [&] {
      check_column(field.type, batch.columns[i], batch.num_rows);
      require_values(field, {field.type, batch.columns[i]}, batch.num_rows);
    });
  }
  rows_ = trusted(table, std::move(batch)).rows_;
}

ArrowBatch ArrowBatch::trusted(const Schema& table, Batch batch) {
  auto rows = std::make_shared<Rows>();
  rows->count = batch.num_rows;
  rows->batch = std::move(batch);
  rows->columns.reserve(table.fields.size());
  for (size_t i = 0; i < table.fields.size(); ++i) {
    const Type& type = table.fields[i].type;
    rows->add(type, {type, rows->batch.columns[i]});
  }
  return ArrowBatch(std::move(rows));
}

size_t ArrowBatch::num_rows() const { return rows_->count; }

size_t ArrowBatch::plain_bytes(size_t first, size_t count) const {
  size_t bytes = count * rows_->fixed_bytes;
  for (const size_t column : rows_->uneven_columns)
    bytes += rows_->columns[column].plain_bytes(first, count);
  return bytes;
}

size_t ArrowBatch::estimate_bytes(size_t first, size_t count) const {
  size_t bytes = count * rows_->fixed_bytes;
  for (const size_t column : rows_->uneven_columns)
    bytes += rows_->columns[column].estimate_bytes(first, count);
  return bytes;
}

void ArrowBatch::append_to(Column& out, size_t column, size_t first, size_t count) const {
  if (!try_append_to(out, column, first, count, kMaxColumnText)) {
    throw InvalidArgument(fmt::format(
        "column {} has more than 2 GiB of text or 2^27 items in one piece", column + 1));
  }
}

bool ArrowBatch::try_append_to(Column& out, size_t column, size_t first, size_t count,
                               size_t max_text_bytes) const {
  return rows_->columns[column].append_to(out, first, count, max_text_bytes);
}

}  // namespace zebra
