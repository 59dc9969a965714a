#include <fmt/core.h>

#include <algorithm>

#include "format/column/pick_rows.h"
#include "reader/keys/union_fetcher.h"
#include "reader/rows/batch_stream.h"

namespace zebra {
namespace {

constexpr size_t kFewRows = 4;
constexpr size_t kFirstRowsAtOnce = size_t{1} << 14;
constexpr size_t kMostRowsAtOnce = size_t{1} << 19;
constexpr size_t kMostBytesAtOnce = size_t{1} << 30;

// The more rows are read at once, the more of them share a page. How many fit shows by trying.
class Taker {
 public:
  Taker(std::shared_ptr<const OpenUnion> source, std::vector<Selector> columns,
        std::vector<uint64_t> rows)
      : source_(std::move(source)),
        fetcher_(*source_, std::move(columns)),
        rows_(std::move(rows)),
        most_bytes_(std::min(source_->options.memory_budget / 2, kMostBytesAtOnce)) {}

  const Schema& schema() const { return fetcher_.schema(); }

  std::optional<Batch> next() {
    if (done_ == 0 && rows_.size() > kFewRows) {
      const RowRange first = {rows_[0], rows_[0] + 1};
      at_once_ = rows_that_fit(fetcher_.fetch({&first, 1}), kFirstRowsAtOnce);
    }
    while (done_ < rows_.size()) {
      std::vector<RowRange> ids(std::min(at_once_, rows_.size() - done_));
      for (size_t i = 0; i < ids.size(); ++i) ids[i] = {rows_[done_ + i], rows_[done_ + i] + 1};
      try {
        Batch batch = fetcher_.fetch(ids, ids.size() == 1 ? SIZE_MAX : most_bytes_);
        done_ += ids.size();
        at_once_ = rows_that_fit(batch, std::min(16 * ids.size(), kMostRowsAtOnce));
        return batch;
      } catch (const TooMuchText&) {
        if (ids.size() == 1) throw;
        at_once_ = ceil_div(ids.size(), 8);
      }
    }
    return std::nullopt;
  }

 private:
  size_t rows_that_fit(const Batch& sample, size_t most) const {
    return std::clamp<size_t>(most_bytes_ / 2 / (batch_bytes(sample) / sample.num_rows + 1), 1,
                              most);
  }

  std::shared_ptr<const OpenUnion> source_;
  UnionFetcher fetcher_;
  std::vector<uint64_t> rows_;
  size_t most_bytes_;
  size_t done_ = 0;
  size_t at_once_ = kFirstRowsAtOnce;
};

}  // namespace

BatchStream BasicTable::Reader::take(std::vector<uint64_t> rows,
                                     const std::optional<std::vector<std::string>>& columns) const {
  for (const uint64_t row : rows) {
    if (row < source_->num_rows()) continue;
    throw InvalidArgument(fmt::format("there is no row {}: the table has {}, numbered from 0", row,
                                      source_->num_rows()));
  }
  const auto taker = std::make_shared<Taker>(source_, bind_projection(columns, source_->schema()),
                                             std::move(rows));
  Schema schema = taker->schema();
  schema.metadata = source_->schema().metadata;
  return make_stream(std::move(schema), [taker] { return taker->next(); });
}

}  // namespace zebra
