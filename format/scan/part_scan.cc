#include "format/scan/part_scan.h"

#include <algorithm>
#include <deque>

#include "format/predicate/plan_condition.h"
#include "format/scan/bound_columns.h"
#include "format/scan/read_slice.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

// A batch of this size is still in the cache when it is used, and its memory when it is reused.
constexpr size_t kBatchBytes = size_t{3} << 19;

// But each column of a batch costs a read, and some microseconds in whoever takes it.
constexpr size_t kLeastBytesPerColumn = size_t{192} << 10;

// When few rows pass, slices grow by up to this factor, so that batches do not get tiny.
constexpr size_t kMostGrowth = 8;
constexpr size_t kSlicesPerThread = 2;

ScanPlan with_cheap_terms_first(ScanPlan plan) {
  order_by_cost(plan.condition);
  return plan;
}

std::vector<size_t> stored_columns(const std::vector<StoredNode>& nodes) {
  std::vector<size_t> columns;
  for (const StoredNode& node : nodes) node.list_columns(columns);
  return columns;
}

}  // namespace

struct PartScan::Impl {
  Impl(ScanPlan scan_plan, Parts next_part, const Options& options)
      : plan(with_cheap_terms_first(std::move(scan_plan))),
        nodes(bind_columns(plan.columns, *plan.layout)),
        planner(plan, nodes, std::move(next_part), options.memory_budget / 2),
        batch_bytes(std::max(kBatchBytes, kLeastBytesPerColumn * stored_columns(nodes).size())),
        budget(options.memory_budget / 2),
        batches(options.threads),
        window(batches.threads() == 1 ? 1 : kSlicesPerThread * batches.threads()) {}

  void read_ahead() {
    while (batches.empty() || (batches.size() < window && bytes_ahead < budget)) {
      std::optional<PlannedSlice> slice;
      try {
        const size_t most_bytes =
            std::min(batch_bytes * std::max<size_t>(growth, 1), budget / window);
        if (!failure) slice = planner.next(std::min(batch_bytes, most_bytes), most_bytes);
      } catch (const Error&) {
        failure = std::current_exception();  // The rows before it come first.
      }
      if (!slice) return;
      ahead.push_back({slice->rows.back().end - slice->rows.front().begin, slice->bytes});
      bytes_ahead += slice->bytes;
      // Threads start at different columns, or all but one would wait for each chunk to open.
      const size_t threads = batches.threads();
      const size_t first_column = slices_begun++ % threads * nodes.size() / threads;
      auto read = [this, first_column, planned = std::move(*slice)] {
        return read_slice(plan, nodes, planned, first_column);
      };
      batches.push(std::move(read), /*will_pop=*/true);
    }
  }

  std::optional<Batch> next() {
    if (batches.forked())
      throw InvalidState("a scan that began before a fork cannot go on in the child");
    for (read_ahead(); !batches.empty(); read_ahead()) {
      Batch batch = batches.pop();
      const auto [rows, bytes] = ahead.front();
      ahead.pop_front();
      bytes_ahead -= bytes;
      growth = std::min(kMostGrowth, rows / std::max<size_t>(batch.num_rows, 1));
      if (batch.num_rows != 0) return batch;
    }
    if (failure) std::rethrow_exception(failure);
    return std::nullopt;
  }

  struct Size {
    size_t rows;
    size_t bytes;
  };

  const ScanPlan plan;
  const std::vector<StoredNode> nodes;
  SlicePlanner planner;
  const size_t batch_bytes;
  const size_t budget;
  size_t growth = 1;
  size_t slices_begun = 0;
  std::exception_ptr failure;
  std::deque<Size> ahead;
  size_t bytes_ahead = 0;
  OrderedTasks<Batch> batches;  // Destroyed before the plan, which its tasks borrow.
  const size_t window;
};

PartScan::PartScan(ScanPlan plan, Parts next_part, const Options& options)
    : impl_(std::make_unique<Impl>(std::move(plan), std::move(next_part), options)) {}

PartScan::PartScan(ScanPlan plan, PartRows part, const Options& options)
    : PartScan(
          std::move(plan),
          [left = std::optional(std::move(part))]() mutable {
            return std::exchange(left, std::nullopt);
          },
          options) {}

PartScan::PartScan(PartScan&&) noexcept = default;
PartScan& PartScan::operator=(PartScan&&) noexcept = default;
PartScan::~PartScan() = default;

std::optional<Batch> PartScan::next() { return impl_->next(); }

}  // namespace zebra
