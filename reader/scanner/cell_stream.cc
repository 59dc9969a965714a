#include "reader/scanner/cell_stream.h"

#include <algorithm>

#include "format/encoding/page_size.h"
#include "reader/keys/key_ranges.h"
#include "reader/scanner/key_sieve.h"

namespace zebra {
namespace {

// Blocks start small, for the scans that want only a few rows.
constexpr size_t kFirstBlockCells = 1024;
constexpr size_t kMostDoublings = 3;

constexpr size_t kBlocksPerThread = 3;
constexpr size_t kMostBlocksAhead = 48;
constexpr size_t kMostBatchesAhead = 4;

// Starting the scan anew costs about as much as reading so many batches.
constexpr uint64_t kBatchesPerSeek = 4;

RowQuery with_columns(RowQuery query, const CellPlan& plan) {
  query.columns = plan.columns;
  return query;
}

}  // namespace

CellStream::CellStream(std::shared_ptr<const OpenUnion> source, PlannedScan planned)
    : source_(std::move(source)),
      plan_(std::make_shared<const CellPlan>(std::move(planned.cells))),
      query_(with_columns(std::move(planned.rows), *plan_)),
      sieve_(std::move(planned.sieve)),
      rows_left_(plan_->limit.value_or(UINT64_MAX)),
      blocks_(source_->options.threads) {
  if (plan_->walk && plan_->walk->filter && plan_->walk->filter->traits().remembers_rows) {
    only_walk_.emplace(plan_->start_walk());
  }
  open(query_);
}

void CellStream::open(RowQuery query) {
  const std::optional<RowOrder>& order = plan_->table->versioned_order;
  stored_.emplace(sieve_.empty() ? stream_rows(source_, std::move(query))
                                 : sift_keys(source_, std::move(query), sieve_),
                  schema_of(plan_->columns), order ? &*order : nullptr);
  batches_.emplace(source_->options.threads);
  failure_ = nullptr;
}

std::shared_ptr<CellBlock> CellStream::next() {
  if (blocks_.forked()) {
    throw InvalidState("a scan that began before a fork cannot go on in the child");
  }
  while (rows_left_ != 0) {
    std::shared_ptr<CellBlock> block = next_block();
    if (!block) break;
    ++blocks_given_;
    if (block->rows().size() >= rows_left_) {
      block->keep_first_rows(std::exchange(rows_left_, 0));
      failure_ = nullptr;
    } else if (block->failure() || block->is_last()) {
      rows_left_ = 0;
      failure_ = block->failure();
    } else {
      rows_left_ -= block->rows().size();
    }
    if (!block->rows().empty()) return block;
  }
  if (failure_) std::rethrow_exception(failure_);
  return nullptr;
}

std::shared_ptr<CellBlock> CellStream::next_block() {
  if (only_walk_) {
    if (batch_) follow_seek();
    const std::optional<size_t> begin = take_rows();
    return begin ? std::make_shared<CellBlock>(batch_, *begin, row_, &*only_walk_) : nullptr;
  }
  // Only what lies ahead is worth waking another thread for.
  std::function<std::shared_ptr<CellBlock>()> own;
  const size_t window = blocks_.threads() == 1 ? 1 : kBlocksPerThread * blocks_.threads();
  while (blocks_.size() + (own ? 1 : 0) < std::min({window, blocks_given_ + 1, kMostBlocksAhead})) {
    const std::optional<size_t> begin = take_rows();
    if (!begin) break;
    auto build = [batch = batch_, first = *begin, end = row_] {
      std::optional<CellWalk> walk;
      if (batch->plan().walk) walk.emplace(batch->plan().start_walk());
      return std::make_shared<CellBlock>(batch, first, end, walk ? &*walk : nullptr);
    };
    if (own || !blocks_.empty()) {
      blocks_.push(std::move(build));
    } else {
      own = std::move(build);
    }
  }
  if (own) return own();
  return blocks_.empty() ? nullptr : blocks_.pop();
}

// Moves `row_` past the rows of one more block, and returns the first of them.
std::optional<size_t> CellStream::take_rows() {
  if ((!batch_ || row_ == batch_->num_rows()) && !next_batch()) return std::nullopt;
  const size_t cells = kFirstBlockCells << std::min(blocks_given_, kMostDoublings);
  const size_t end = row_ + cells / batch_->cells_per_row() + 1;
  return std::exchange(row_, std::min(end, batch_->num_rows()));
}

bool CellStream::next_batch() {
  const size_t ahead = std::min(batches_->threads(), kMostBatchesAhead);
  try {
    while (stored_ && batches_->size() < ahead) {
      std::optional<WholeKeys::Rows> rows = stored_->next();
      if (!rows) break;
      auto convert = [plan = plan_, held = std::move(*rows)]() mutable {
        return std::make_shared<const CellBatch>(plan, std::move(held.batch), held.first);
      };
      if (!batch_) {
        batch_ = convert();
        row_ = 0;
        return true;
      }
      batches_->push(std::move(convert));
    }
  } catch (const Error&) {
    failure_ = std::current_exception();
    stored_.reset();
  }
  if (batches_->empty()) return false;
  batch_ = batches_->pop();
  row_ = 0;
  return true;
}

// Goes where the filter's hint points: within the batch, or through the index if that is far.
void CellStream::follow_seek() {
  const std::optional<std::string_view> target = only_walk_->seek_to();
  if (!target) return;
  const auto is_before = [&](std::string_view key) {
    return plan_->reversed ? key > *target : key < *target;
  };
  while (row_ < batch_->num_rows() && is_before(batch_->key(row_))) ++row_;
  const std::string here(batch_->key(batch_->num_rows() - 1));
  if (!is_before(here)) return;

  const auto rows_from = [&](const std::string& key) {
    return plan_->reversed ? rows_in_byte_range(*source_, "", key + '\0')
                           : rows_in_byte_range(*source_, key, std::nullopt);
  };
  const std::vector<RowRanges> from_here = rows_from(here);
  const std::vector<RowRanges> from_target = rows_from(std::string(*target));
  RowQuery rest = query_;
  rest.explanation = nullptr;
  uint64_t skipped = 0;
  for (size_t i = 0; i < rest.tables.size(); ++i) {
    RowRanges& rows = rest.tables[i].rows;
    skipped += count_rows(intersect(rows, from_here[i]));
    rows = intersect(rows, from_target[i]);
    skipped -= count_rows(rows);
  }
  if (skipped < kBatchesPerSeek * std::max(batch_->stored().num_rows, kMaxPageRows)) return;
  batch_ = nullptr;
  open(std::move(rest));
}

}  // namespace zebra
