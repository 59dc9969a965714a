#include "writer/sort/sort_rows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "format/base/bits.h"
#include "format/key/key_prefixes.h"

// A radix sort on the highest bits in which the rows' key prefixes differ. Rows that those bits
// leave tied are sorted the same way on the next ones, and in the end by comparison.

namespace zebra {
namespace {

constexpr size_t kDigitBits = 11;
constexpr size_t kDigits = 2;
constexpr size_t kFewRows = 256;

// The highest `kDigits` digits' worth of the set bits of a mask, as runs.
class BitSelector {
 public:
  explicit BitSelector(UInt128 mask) {
    for (size_t bit = 128; bit-- > 0 && bits_ < kDigits * kDigitBits;) {
      if ((mask >> bit & 1) == 0) continue;
      if (runs_.empty() || runs_.back().shift != bit + 1) runs_.emplace_back();
      runs_.back() = {bit, runs_.back().bits + 1};
      ++bits_;
    }
  }

  size_t bits() const { return bits_; }

  uint32_t select(UInt128 value) const {
    uint64_t selected = 0;
    for (const Run run : runs_) {
      selected =
          selected << run.bits | (static_cast<uint64_t>(value >> run.shift) & low_bits(run.bits));
    }
    return static_cast<uint32_t>(selected);
  }

 private:
  struct Run {
    size_t shift = 0;
    size_t bits = 0;
  };
  std::vector<Run> runs_;
  size_t bits_ = 0;
};

// While it works, each RowRef's `batch` holds the bits that its row is being sorted on.
class RowSorter {
 public:
  RowSorter(const RowOrder& order, const Batch& batch)
      : order_(order),
        batch_(batch),
        prefixes_(order, batch, KeyPrefixes::Scope::OneBatch),
        scratch_(batch.num_rows * sizeof(RowRef)) {}

  // The rows must be in their original order.
  void sort(std::span<RowRef> rows) {
    const UInt128* prefixes = prefixes_.data();
    UInt128 differing = 0;
    for (const RowRef ref : rows) differing |= prefixes[ref.row] ^ prefixes[rows[0].row];
    if (differing == 0 && prefixes_.exact()) return;
    if (differing == 0 || rows.size() <= kFewRows) return sort_by_comparing(rows);

    const BitSelector selector(differing);
    for (RowRef& ref : rows) ref.batch = selector.select(prefixes[ref.row]);
    sort_by_digits(rows, ceil_div(selector.bits(), kDigitBits));
    for (size_t first = 0, end = 0; first < rows.size(); first = end) {
      while (end < rows.size() && rows[end].batch == rows[first].batch) ++end;
      if (end - first > 1) sort(rows.subspan(first, end - first));
    }
  }

 private:
  void sort_by_digits(std::span<RowRef> rows, size_t digits) {
    std::span<RowRef> from = rows;
    std::span<RowRef> to(scratch_.as<RowRef>(), rows.size());
    for (size_t shift = 0; shift < digits * kDigitBits; shift += kDigitBits, std::swap(from, to)) {
      const auto digit = [&](RowRef ref) { return ref.batch >> shift & low_bits(kDigitBits); };
      std::array<uint32_t, size_t{1} << kDigitBits> starts{};
      for (const RowRef ref : from) ++starts[digit(ref)];
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
      for (const RowRef ref : from) to[starts[digit(ref)]++] = ref;
    }
    if (from.data() != rows.data()) std::ranges::copy(from, rows.begin());
  }

  void sort_by_comparing(std::span<RowRef> rows) const {
    const UInt128* prefixes = prefixes_.data();
    const auto before = [&](RowRef a, RowRef b) {
      if (prefixes[a.row] != prefixes[b.row]) return prefixes[a.row] < prefixes[b.row];
      return !prefixes_.exact() && order_.compare(batch_, a.row, batch_, b.row) < 0;
    };
    if (!std::ranges::is_sorted(rows, before)) std::ranges::stable_sort(rows, before);
  }

  const RowOrder& order_;
  const Batch& batch_;
  const KeyPrefixes prefixes_;
  Buffer scratch_;
};

}  // namespace

std::vector<RowRef> sort_rows(const RowOrder& order, const Batch& batch) {
  std::vector<RowRef> rows(batch.num_rows);
  for (uint32_t row = 0; row < rows.size(); ++row) rows[row].row = row;
  RowSorter(order, batch).sort(rows);
  for (RowRef& ref : rows) ref.batch = 0;
  return rows;
}

}  // namespace zebra
