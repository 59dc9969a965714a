#include "format/encoding/symbols/symbol_table.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/lanes/vector_format.h"

namespace zebra {
namespace {

constexpr size_t kSlotsPerCode = 4;

using Lane = LaneArray<kMaxMatchesAtOnce>;

size_t symbol_length(const Symbol& symbol) {
  const auto [low, high] = symbol.words;
  return ceil_div(high != 0 ? 64 + std::bit_width(high) : std::bit_width(low), 8);
}

}  // namespace

SymbolTable::SymbolTable(size_t capacity)
    : capacity_(capacity), lengths_(kByteCodes, 1), slots_(kSlotsPerCode * capacity) {
  for (uint64_t byte = 0; byte < kByteCodes; ++byte) symbols_.push_back({{byte, 0}});
}

bool SymbolTable::add(const Symbol& symbol, bool only_at_end) {
  const auto code = static_cast<uint32_t>(symbols_.size());
  if (code == capacity_) return false;
  const auto length = static_cast<uint32_t>(symbol_length(symbol));
  size_t own_tier = kTierLengths.size() - 1;
  while (kTierLengths[own_tier] > length) --own_tier;
  for (size_t tier = only_at_end ? kTierLengths.size() : own_tier + 1; tier-- > own_tier;) {
    const auto [slot, offer] = place_symbol(symbol, length, code, tier, slot_bits());
    if (slots_[slot] != 0) continue;
    slots_[slot] = offer;
    symbols_.push_back(symbol);
    lengths_.push_back(static_cast<uint8_t>(length));
    return true;
  }
  return false;
}

void SymbolTable::encode(const Column& text, size_t first, size_t count, uint32_t* counts,
                         Buffer& codes) const {
  codes.resize(0);
  const auto cut_all = [&](const uint32_t* offsets, size_t total, uint32_t* out) {
    for (size_t done = 0; done < total; done += kMaxMatchesAtOnce) {
      cut(text.values.data(), offsets + done, std::min(kMaxMatchesAtOnce, total - done), out + done,
          codes);
    }
  };
  const uint32_t* offsets = text_offsets(text) + first;
  text_lengths(text, first, count, counts);
  if (lane_kernels().count_outside(counts, count, 0, kLongestPiece) == 0)
    return cut_all(offsets, count, counts);

  // A long value would advance alone, so it is cut as several pieces.
  std::vector<uint32_t> starts;
  for (size_t row = 0; row < count; ++row) {
    for (uint32_t at = offsets[row]; at < offsets[row + 1]; at += kLongestPiece)
      starts.push_back(at);
  }
  starts.push_back(offsets[count]);
  std::vector<uint32_t> piece_counts(starts.size() - 1);
  cut_all(starts.data(), piece_counts.size(), piece_counts.data());
  const uint32_t* piece = piece_counts.data();
  for (size_t row = 0; row < count; ++row) {
    const size_t pieces = ceil_div(counts[row], kLongestPiece);
    counts[row] = std::reduce(piece, piece + pieces);
    piece += pieces;
  }
}

// All the values advance together, a symbol at a time.
void SymbolTable::cut(const uint8_t* text, const uint32_t* offsets, size_t count, uint32_t* counts,
                      Buffer& codes) const {
  const LaneKernels& kernels = lane_kernels();
  // A value has no more codes than bytes, so each is first written where its text would be.
  Buffer spread_memory((offsets[count] - offsets[0]) * sizeof(uint16_t));
  auto* spread = spread_memory.as<uint16_t>();
  Lane starts;
  Lane positions;
  Lane ends;
  std::copy_n(offsets, count, starts.data());
  kernels.add_to_each(starts.data(), count, -offsets[0]);
  std::copy_n(offsets, count, positions.data());
  std::copy_n(offsets + 1, count, ends.data());
  Lane rows;
  kernels.count_up(0, 1, count, rows.data());
  std::fill_n(counts, count, 0);

  for (uint32_t round = 0, active = static_cast<uint32_t>(count);; ++round) {
    Lane found;
    std::array<uint8_t, kMaxMatchesAtOnce / 8 + 8> unfinished{};
    kernels.subtract(ends.data(), positions.data(), active, found.data());
    kernels.mark_inside(found.data(), active, 1, UINT32_MAX - 1, unfinished.data());
    for_each_bit(unfinished.data(), active, false, [&](size_t i) { counts[rows[i]] = round; });
    for (Lane* lane : {&starts, &positions, &ends})
      kernels.select(lane->data(), active, unfinished.data(), lane->data());
    active =
        static_cast<uint32_t>(kernels.select(rows.data(), active, unfinished.data(), rows.data()));
    if (active == 0) break;
    match_symbols({slots_.data(), slot_bits(), symbols_.data(), lengths_.data()}, text,
                  positions.data(), ends.data(), active, found.data());
#pragma GCC unroll 4
    for (size_t i = 0; i < active; ++i) spread[starts[i] + round] = static_cast<uint16_t>(found[i]);
  }

  auto* out =
      reinterpret_cast<uint32_t*>(codes.extend(kernels.sum(counts, count) * sizeof(uint32_t)));
  for (size_t row = 0; row < count; ++row) {
    const uint16_t* from = spread + (offsets[row] - offsets[0]);
    const size_t size = counts[row];
    size_t done = 0;
    do {
      std::ranges::copy(load<std::array<uint16_t, 8>>(from + done), out + done);
      done += 8;
    } while (done < size);
    out += size;
  }
}

}  // namespace zebra
