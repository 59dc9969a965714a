#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "reader/open_table.h"
#include "reader/table_scan.h"
#include "reader/where/where.h"

namespace zebra {
namespace {

void keep_first_rows(const Schema& schema, size_t rows, Batch& batch) {
  batch.num_rows = rows;
  for (size_t i = 0; i < batch.columns.size(); ++i) {
    const Type& type = schema.fields[i].type;
    Column& column = batch.columns[i];
    column.length = rows;
    if (type.id == TypeId::Null) {
      column.null_count = rows;
      continue;
    }
    if (column.null_count != 0) column.null_count = rows - count_bits(column.validity.data(), rows);
    if (type.has_text_offsets()) column.offsets.resize((rows + 1) * sizeof(uint32_t));
    column.values.resize(type.has_text_offsets()   ? text_offsets(column)[rows]
                         : type.id == TypeId::Bool ? bitmap_bytes(rows)
                                                   : rows * type.width());
  }
}

}  // namespace

struct BatchStream::Impl {
  Schema schema;
  BatchSource scan;  // Unset once it has ended, so that its files are closed.
  uint64_t rows_left;
  std::exception_ptr failure;
};

BatchStream stream_batches(std::shared_ptr<const OpenTable> table, const Scan& scan) {
  const Schema& schema = table->layout->schema();
  const uint64_t limit = scan.limit.value_or(UINT64_MAX);
  TableScan plan = {bind_projection(scan.columns, schema),
                    bind_where(scan.where, {schema, *table->layout}),
                    {{0, scan.where.empty() ? limit : UINT64_MAX}},
                    scan.reversed};
  auto stream = std::make_unique<BatchStream::Impl>(schema_of(plan.columns), nullptr, limit);
  stream->schema.metadata = schema.metadata;
  if (limit != 0) stream->scan = scan_table(table, std::move(plan), table->options);
  return BatchStream(std::move(stream));
}

BatchStream::BatchStream(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
BatchStream::BatchStream(BatchStream&&) noexcept = default;
BatchStream& BatchStream::operator=(BatchStream&&) noexcept = default;
BatchStream::~BatchStream() = default;

const Schema& BatchStream::schema() const { return impl_->schema; }

std::optional<Batch> BatchStream::next() {
  auto& [schema, scan, rows_left, failure] = *impl_;
  std::optional<Batch> batch;
  try {
    if (scan) batch = scan();
  } catch (...) {
    failure = std::current_exception();
  }
  if (batch && batch->num_rows > rows_left) keep_first_rows(schema, rows_left, *batch);
  if (batch) rows_left -= batch->num_rows;
  if (!batch || rows_left == 0) scan = nullptr;
  if (failure) std::rethrow_exception(failure);
  return batch;
}

}  // namespace zebra
