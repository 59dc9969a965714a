#include "format/encoding/symbols/symbol_table.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/lanes/vector_format.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

constexpr size_t kSlotsPerCode = 4;
constexpr size_t kLeastBlockText = size_t{64} << 10;
constexpr size_t kMostBlockText = size_t{256} << 10;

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

CutText SymbolTable::cut(const Column& text, size_t threads) const {
  const uint32_t* offsets = text_offsets(text);
  if (length_extremes(text).max <= kLongestPiece)
    return cut_pieces(text.values.data(), {offsets, text.length + 1}, threads);

  // A long value would advance alone, so it is cut as several pieces.
  std::vector<uint32_t> starts;
  for (size_t row = 0; row < text.length; ++row) {
    for (uint32_t at = offsets[row]; at < offsets[row + 1]; at += kLongestPiece)
      starts.push_back(at);
  }
  starts.push_back(offsets[text.length]);
  CutText cut = cut_pieces(text.values.data(), starts, threads);
  const Buffer of_pieces = std::exchange(cut.count_memory, Buffer(text.length * sizeof(uint32_t)));
  const auto* piece = of_pieces.as<uint32_t>();
  for (size_t row = 0; row < text.length; ++row) {
    const uint32_t* end = piece + ceil_div(text_bytes(text, row, 1), kLongestPiece);
    cut.count_memory.as<uint32_t>()[row] = std::reduce(std::exchange(piece, end), end);
  }
  return cut;
}

CutText SymbolTable::cut_pieces(const uint8_t* text, std::span<const uint32_t> offsets,
                                size_t threads) const {
  const size_t count = offsets.size() - 1;
  const size_t groups = ceil_div(count, kMaxMatchesAtOnce);
  const size_t block_text =
      std::clamp(offsets.back() / (4 * threads), kLeastBlockText, kMostBlockText);
  const size_t blocks = std::min(groups, offsets.back() / block_text + 1);
  CutText cut = {Buffer(count * sizeof(uint32_t)), std::vector<Buffer>(blocks)};
  parallel_for(blocks, threads, [&](size_t block) {
    const size_t begin = block * groups / blocks * kMaxMatchesAtOnce;
    const size_t end = std::min(count, (block + 1) * groups / blocks * kMaxMatchesAtOnce);
    Buffer codes;
    codes.reserve(offsets[end] - offsets[begin]);
    for (size_t first = begin; first < end; first += kMaxMatchesAtOnce) {
      cut_together(text, &offsets[first], std::min(kMaxMatchesAtOnce, end - first),
                   cut.count_memory.as<uint32_t>() + first, codes);
    }
    cut.blocks[block].append(codes.data(), codes.size());  // Without the room to spare.
  });
  for (const Buffer& codes : cut.blocks)
    cut.block_starts.push_back(cut.num_codes() + codes.size() / sizeof(uint16_t));
  return cut;
}

// All the values advance together, a symbol at a time.
void SymbolTable::cut_together(const uint8_t* text, const uint32_t* offsets, size_t count,
                               uint32_t* counts, Buffer& codes) const {
  const LaneKernels& kernels = lane_kernels();
  for (uint32_t at = offsets[0]; at < offsets[count]; at += kCacheLine) {
    __builtin_prefetch(text + at);  // The hardware cannot follow so many values.
  }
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

  uint8_t* out = codes.extend(kernels.sum(counts, count) * sizeof(uint16_t));
  for (size_t row = 0; row < count; ++row) {
    const size_t size = counts[row] * sizeof(uint16_t);
    copy_with_slack(out, spread + (offsets[row] - offsets[0]), size);
    out += size;
  }
}

}  // namespace zebra
