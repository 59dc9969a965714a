#include "format/nest/items.h"

#include "format/base/bit_ranks.h"
#include "format/encoding/page_size.h"
#include "format/lanes/lane_kernels.h"

namespace zebra {
namespace {

uint32_t end_before(StoredSource& source, size_t ends, size_t first) {
  if (first == 0) return 0;
  Window last({{first - 1, first}}, source);
  return source.read(ends, last.first(), last.select()).value<uint32_t>(0);
}

// The ends of the wanted lists, and of the list before each run of them in the window.
Column read_ends(StoredSource& source, size_t ends, size_t first, const Selection& wanted) {
  if (wanted.is_all()) return source.read(ends, first, wanted);
  Buffer mask = make_bits(wanted.rows, false);
  copy_bits(wanted.bits, 1, mask.data(), 0, wanted.rows - 1);
  combine_bits(mask.data(), wanted.bits, wanted.rows, [](uint64_t a, uint64_t b) { return a | b; });
  return source.read(ends, first, Selection::of(mask.data(), wanted.rows));
}

bool are_sound(uint32_t before, const Column& ends) {
  const LaneKernels& kernels = lane_kernels();
  const auto* values = ends.values.as<uint32_t>();
  if (before > values[0] || kernels.extremes(values, ends.length).max > kMaxRowItems) return false;
  for (size_t i = 1; i < ends.length; i += kVectorSize) {
    const size_t count = std::min(kVectorSize, ends.length - i);
    Vector steps;
    kernels.subtract(values + i, values + i - 1, count, steps.data());
    if (kernels.signed_extremes(steps.data(), count).min < 0) return false;
  }
  return true;
}

}  // namespace

Items::Items(StoredSource& source, size_t ends, size_t first, const Selection& wanted)
    : num_lists_(wanted.count),
      offsets_((wanted.count + 1) * sizeof(uint32_t)),
      runs_(find(source, ends, first, wanted)),
      window_(runs_, source) {}

RowRanges Items::find(StoredSource& source, size_t ends, size_t first, const Selection& wanted) {
  const bool wants_first = wanted.is_all() || get_bit(wanted.bits, 0);
  const uint32_t before = wants_first ? end_before(source, ends, first) : 0;
  const Column values = read_ends(source, ends, first, wanted);
  if (!are_sound(before, values)) source.fail(ends, "its lists do not follow each other");

  RowRanges runs;
  const auto* next = values.values.as<uint32_t>();
  auto* offset = offsets_.as<uint32_t>();
  *offset = 0;
  for_each_run(wanted, [&](size_t begin, size_t end) {
    const uint32_t start = begin == 0 ? before : *next++;
    const size_t count = end - begin;
    std::copy_n(next, count, offset + 1);
    lane_kernels().add_to_each(offset + 1, count, *offset - start);
    offset += count;
    next += count;
    if (start != next[-1]) runs.push_back({start, next[-1]});
  });
  return runs;
}

Buffer Items::take_offsets() {
  auto* offsets = offsets_.as<uint32_t>();
  const size_t total = offsets[num_lists_];
  if (count_bits(window_.mask(), window_.length()) == total) return std::move(offsets_);

  Buffer kept = make_bits(total + 1, false);
  size_t filled = 0;
  for (const RowRange& run : runs_) {
    copy_bits(window_.mask(), run.begin - window_.first(), kept.data(), filled, run.size());
    filled += run.size();
  }
  count_bits_before(kept.data(), offsets + 1, num_lists_);
  return std::move(offsets_);
}

}  // namespace zebra
