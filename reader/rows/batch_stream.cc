#include "reader/rows/batch_stream.h"

#include "format/column/rows.h"

namespace zebra {

struct BatchStream::Impl {
  Schema schema;
  BatchSource rows;  // Null once it has ended, so that its files are closed.
  uint64_t rows_left;
  std::exception_ptr failure;
};

BatchStream make_stream(Schema schema, BatchSource rows, std::optional<uint64_t> limit) {
  if (limit == 0) rows = nullptr;
  return BatchStream(std::make_unique<BatchStream::Impl>(
      BatchStream::Impl{std::move(schema), std::move(rows), limit.value_or(UINT64_MAX)}));
}

BatchStream::BatchStream(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
BatchStream::BatchStream(BatchStream&&) noexcept = default;
BatchStream& BatchStream::operator=(BatchStream&&) noexcept = default;
BatchStream::~BatchStream() = default;

const Schema& BatchStream::schema() const { return impl_->schema; }

std::optional<Batch> BatchStream::next() {
  auto& [schema, rows, rows_left, failure] = *impl_;
  std::optional<Batch> batch;
  try {
    if (rows) batch = rows();
  } catch (...) {
    failure = std::current_exception();
  }
  if (batch && batch->num_rows > rows_left) keep_first_rows(schema, rows_left, *batch);
  if (batch) rows_left -= batch->num_rows;
  if (!batch || rows_left == 0) rows = nullptr;
  if (failure) std::rethrow_exception(failure);
  return batch;
}

}  // namespace zebra
