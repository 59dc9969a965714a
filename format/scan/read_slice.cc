#include "format/scan/read_slice.h"

#include "format/column/reverse.h"
#include "format/nest/assemble.h"
#include "format/nest/filter_rows.h"
#include "format/scan/slice.h"
#include "format/scan/unstored.h"

namespace zebra {
namespace {

Column unstored(const ScanPlan& plan, const Selector& selector, uint64_t first_row_id,
                const Selection& wanted) {
  return unstored_column(selector, plan.source_table, wanted.count, [&](auto visit) {
    for_each_run(
        wanted, [&](size_t begin, size_t end) { visit(first_row_id + begin, first_row_id + end); });
  });
}

void narrow(const ScanPlan& plan, Slice& slice, const PlannedSlice& planned, Window& window) {
  // Statistics alone are tried on all of a condition before any page is read for a part of it.
  prune_rows(plan.condition, slice, window);
  if (plan.counters) {
    plan.counters->rows_in_skipped_pages +=
        count_rows(planned.rows) - count_bits(window.mask(), window.length());
  }
  filter_rows(plan.condition, slice, window);
}

}  // namespace

Batch read_slice(const ScanPlan& plan, std::span<const StoredNode> nodes,
                 const PlannedSlice& planned, size_t first_column) {
  Window window(planned.rows, planned.stripe_rows);
  std::optional<Slice> slice;
  if (planned.stripe != nullptr) narrow(plan, slice.emplace(*planned.stripe), planned, window);
  const Selection wanted = window.select();
  Batch batch = {.num_rows = wanted.count};
  if (wanted.count != 0) {
    batch.columns.resize(nodes.size());
    for (size_t turn = 0; turn < nodes.size(); ++turn) {
      const size_t i = (first_column + turn) % nodes.size();
      batch.columns[i] =
          nodes[i].is_absent
              ? unstored(plan, plan.columns[i], planned.first_row_id + window.first(), wanted)
              : assemble(nodes[i], *slice, window.first(), wanted);
      if (plan.reversed) reverse_rows(plan.columns[i].field.type, batch.columns[i]);
    }
  }
  if (plan.counters) {
    plan.counters->rows_passed += wanted.count;
    plan.counters->pages_read += slice ? slice->pages_read() : 0;
  }
  return batch;
}

}  // namespace zebra
