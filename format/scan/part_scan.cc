#include "format/scan/part_scan.h"

#include <algorithm>
#include <deque>

#include "format/predicate/plan_condition.h"
#include "format/scan/slice.h"
#include "format/scan/slice_planner.h"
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

Batch read_slice(const ScanPlan& plan, const PlannedSlice& planned) {
  if (planned.stripe == nullptr) return {.num_rows = planned.end - planned.begin};
  Slice slice(*planned.stripe, planned.first, planned.rows);
  Buffer mask = make_bits(planned.rows, false);
  fill_bits(mask.data(), planned.begin - planned.first, planned.end - planned.begin, true);
  slice.filter(plan.condition, mask.data());
  Selection wanted = Selection::of(mask.data(), planned.rows);
  Batch batch = {.num_rows = wanted.count};
  if (wanted.count == 0) return batch;
  Buffer positions;
  if (wanted.is_sparse()) {
    positions.resize(wanted.count * sizeof(uint32_t));
    wanted.list(positions.as<uint32_t>());
    wanted.listed = positions.as<uint32_t>();
  }
  batch.columns.reserve(plan.columns.size());
  for (const size_t column : plan.columns) batch.columns.push_back(slice.read(column, wanted));
  return batch;
}

ScanPlan with_cheap_terms_first(ScanPlan plan) {
  order_by_cost(plan.condition);
  return plan;
}

}  // namespace

struct PartScan::Impl {
  Impl(ScanPlan scan_plan, Ranges next_range, const Options& options)
      : plan(with_cheap_terms_first(std::move(scan_plan))),
        planner(plan, std::move(next_range)),
        batch_bytes(std::max(kBatchBytes, kLeastBytesPerColumn * plan.columns.size())),
        budget(options.memory_budget / 2),
        batches(options.threads),
        window(batches.threads() == 1 ? 1 : kSlicesPerThread * batches.threads()) {}

  void read_ahead() {
    while (batches.empty() || (batches.size() < window && bytes_ahead < budget)) {
      std::optional<PlannedSlice> slice;
      try {
        if (!failure) slice = planner.next(std::min(batch_bytes * growth, budget / window));
      } catch (const Error&) {
        failure = std::current_exception();  // The rows before it come first.
      }
      if (!slice) return;
      ahead.push_back({slice->end - slice->begin, slice->bytes});
      bytes_ahead += slice->bytes;
      batches.push([this, planned = std::move(*slice)] { return read_slice(plan, planned); });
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
  SlicePlanner planner;
  const size_t batch_bytes;
  const size_t budget;
  size_t growth = 1;
  std::exception_ptr failure;
  std::deque<Size> ahead;
  size_t bytes_ahead = 0;
  OrderedTasks<Batch> batches;  // Destroyed before the plan, which its tasks borrow.
  const size_t window;
};

PartScan::PartScan(ScanPlan plan, Ranges next_range, const Options& options)
    : impl_(std::make_unique<Impl>(std::move(plan), std::move(next_range), options)) {}

PartScan::PartScan(ScanPlan plan, PartRange range, const Options& options)
    : PartScan(
          std::move(plan),
          [left = std::optional(std::move(range))]() mutable {
            return std::exchange(left, std::nullopt);
          },
          options) {}

PartScan::PartScan(PartScan&&) noexcept = default;
PartScan& PartScan::operator=(PartScan&&) noexcept = default;
PartScan::~PartScan() = default;

std::optional<Batch> PartScan::next() { return impl_->next(); }

}  // namespace zebra
