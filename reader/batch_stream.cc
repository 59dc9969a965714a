#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/scan/part_scan.h"
#include "reader/open_table.h"
#include "reader/where/where.h"

namespace zebra {
namespace {

std::vector<size_t> chosen_columns(const Schema& schema, const Scan& scan) {
  std::vector<size_t> columns(scan.columns ? scan.columns->size() : schema.fields.size());
  if (!scan.columns) {
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
  }
  // An index of the names pays only for a long list of them.
  constexpr size_t kMostSearches = 16;
  std::unordered_map<std::string_view, size_t> index;
  for (size_t i = 0; columns.size() > kMostSearches && i < schema.fields.size(); ++i) {
    index.emplace(schema.fields[i].name, i);
  }
  std::ranges::transform(*scan.columns, columns.begin(), [&](const std::string& name) {
    const auto known = index.find(name);
    return known != index.end() ? known->second : schema.index_of(name);
  });
  return columns;
}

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
  std::optional<PartScan> scan;  // Unset once it has ended, so that its files are closed.
  uint64_t rows_left;
  std::exception_ptr failure;
};

BatchStream stream_batches(std::shared_ptr<const OpenTable> table, const Scan& scan) {
  const Schema& schema = table->layout->schema();
  ScanPlan plan = {.layout = table->layout, .columns = chosen_columns(schema, scan)};
  if (!scan.where.empty()) plan.condition = bind_where(scan.where, schema);
  auto stream = std::make_unique<BatchStream::Impl>();
  stream->schema.metadata = schema.metadata;
  for (const size_t column : plan.columns) stream->schema.fields.push_back(schema.fields[column]);
  stream->rows_left = scan.limit.value_or(UINT64_MAX);

  const Options options = table->options;
  auto next_part = [table = std::move(table), part = size_t{0},
                    rows_to_read = scan.where.empty() ? stream->rows_left : UINT64_MAX]() mutable {
    std::optional<PartRange> range;
    if (rows_to_read == 0 || part == table->manifest.num_parts()) return range;
    range = {.part = table->manifest.part(part++), .end = rows_to_read};
    rows_to_read -= std::min(rows_to_read, range->part.num_rows);
    return range;
  };
  if (stream->rows_left != 0) stream->scan.emplace(std::move(plan), std::move(next_part), options);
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
    if (scan) batch = scan->next();
  } catch (...) {
    failure = std::current_exception();
  }
  if (batch && batch->num_rows > rows_left) keep_first_rows(schema, rows_left, *batch);
  if (batch) rows_left -= batch->num_rows;
  if (!batch || rows_left == 0) scan.reset();
  if (failure) std::rethrow_exception(failure);
  return batch;
}

}  // namespace zebra
