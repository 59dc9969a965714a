#include "writer/copy/intact_rows.h"

#include <algorithm>

#include "zebra/error.h"

namespace zebra {
namespace {

// Rows are tried at most this far apart, which is well within a page of ordinary values.
constexpr uint64_t kLongestStride = 512;

// The first position in [begin, end) at which `holds` does, or else `end`. It looks ever further
// ahead, and takes `holds` to change at most once between two looks.
template <typename Holds>
uint64_t find_first(uint64_t begin, uint64_t end, uint64_t longest_stride, Holds holds) {
  for (uint64_t stride = 1; begin < end; stride = std::min(2 * stride, longest_stride)) {
    const uint64_t look = std::min(begin + stride, end) - 1;
    if (holds(look)) {
      end = look;
      break;
    }
    begin = look + 1;
  }
  while (begin < end) {
    const uint64_t middle = begin + (end - begin) / 2;
    holds(middle) ? end = middle : begin = middle + 1;
  }
  return end;
}

}  // namespace

IntactRows::IntactRows(std::shared_ptr<const OpenTable> table)
    : table_(std::move(table)), columns_(bind_projection({}, table_->layout->readable_schema())) {}

uint64_t IntactRows::stream(RowRange rows, const std::function<void(Batch)>& take) const {
  const BatchSource batches =
      scan_table(table_, {.columns = columns_, .rows = {rows}}, table_->options);
  while (true) {
    std::optional<Batch> batch;
    try {
      batch = batches();
    } catch (const Corruption&) {
      return rows.begin;
    }
    if (!batch) return rows.end;
    rows.begin += batch->num_rows;
    take(std::move(*batch));
  }
}

bool IntactRows::is_intact(RowRange rows) const {
  return stream(rows, [](const Batch&) {}) == rows.end;
}

uint64_t IntactRows::read_up_to_damage(RowRange rows,
                                       const std::function<void(Batch)>& take) const {
  // A scan stops at the start of the batch that holds the damage.
  const uint64_t near = stream(rows, take);
  const uint64_t damaged = find_first(near, rows.end, rows.size(),
                                      [&](uint64_t row) { return !is_intact({near, row + 1}); });
  return near == damaged ? near : stream({near, damaged}, take);
}

uint64_t IntactRows::skip_damage(RowRange rows) const {
  return find_first(rows.begin + 1, rows.end, kLongestStride,
                    [&](uint64_t row) { return is_intact({row, row + 1}); });
}

}  // namespace zebra
