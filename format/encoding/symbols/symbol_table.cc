#include "format/encoding/symbols/symbol_table.h"

#include <algorithm>
#include <bit>

#include "format/base/bits.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

constexpr std::array<size_t, 6> kTierLengths = {2, 3, 5, 8, 12, 16};
constexpr unsigned kCodeBits = 12;

// For each length less one, a symbol of that many 0xFF bytes.
constexpr auto kLengthMasks = [] {
  std::array<Symbol, kMaxSymbolLength> masks{};
  for (size_t length = 1; length <= kMaxSymbolLength; ++length) {
    masks[length - 1].words = {low_bits(8 * length), length > 8 ? low_bits(8 * length - 64) : 0};
  }
  return masks;
}();

// A value that has not been cut to its end yet.
struct Cursor {
  uint32_t at;
  uint32_t end;
  uint32_t next_code;
  uint32_t row;
};

}  // namespace

size_t symbol_length(const Symbol& symbol) {
  const auto [low, high] = symbol.words;
  return ceil_div(high != 0 ? 64 + std::bit_width(high) : std::bit_width(low), 8);
}

SymbolTable::SymbolTable() : symbols_(kByteCodes), slots_(kTiers << kSlotBits) {
  for (uint64_t byte = 0; byte < kByteCodes; ++byte) symbols_[byte].words = {byte, 0};
}

template <size_t kTier>
[[gnu::always_inline]] inline size_t SymbolTable::slot_of(const Symbol& next) {
  // Shifting the factor drops the bytes beyond the tier's length.
  constexpr size_t kBits = 8 * kTierLengths[kTier];
  constexpr uint64_t kFactor = 0x9E3779B97F4A7C15;
  uint64_t hash = 0;
  if constexpr (kBits <= 64) {
    hash = next.words[0] * (kFactor << (64 - kBits));
  } else {
    hash = next.words[0] * kFactor + next.words[1] * (0xC2B2AE3D27D4EB4F << (128 - kBits));
  }
  return (kTier << kSlotBits) + (hash >> (64 - kSlotBits));
}

template <size_t kTier>
[[gnu::always_inline]] inline uint32_t SymbolTable::match_in(const Symbol& next) const {
  const uint32_t offered = slots_[slot_of<kTier>(next)];
  const Symbol& symbol = symbols_[offered % kMaxSymbolCodes];
  if constexpr (kTier + 1 == kTiers) return offered & -static_cast<uint32_t>(symbol == next);
  const Symbol& mask = kLengthMasks[offered >> kCodeBits];
  uint64_t difference = (next.words[0] & mask.words[0]) ^ symbol.words[0];
  if (kTierLengths[kTier] >= 8) difference |= (next.words[1] & mask.words[1]) ^ symbol.words[1];
  return offered & -static_cast<uint32_t>(difference == 0);
}

[[gnu::always_inline]] inline uint32_t SymbolTable::longest_match(const Symbol& next) const {
  const uint32_t byte = static_cast<uint8_t>(next.words[0]);
  return std::max(
      std::max(std::max(byte, match_in<0>(next)), std::max(match_in<1>(next), match_in<2>(next))),
      std::max(std::max(match_in<3>(next), match_in<4>(next)), match_in<5>(next)));
}

bool SymbolTable::add(const Symbol& symbol, bool only_at_end) {
  if (symbols_.size() == kMaxSymbolCodes) return false;
  const size_t length = symbol_length(symbol);
  const std::array<size_t, kTiers> slots = {slot_of<0>(symbol), slot_of<1>(symbol),
                                            slot_of<2>(symbol), slot_of<3>(symbol),
                                            slot_of<4>(symbol), slot_of<5>(symbol)};
  size_t own_tier = kTiers - 1;
  while (kTierLengths[own_tier] > length) --own_tier;
  for (size_t tier = only_at_end ? kTiers : own_tier + 1; tier-- > own_tier;) {
    if (slots_[slots[tier]] != 0) continue;
    slots_[slots[tier]] = static_cast<Match>((length - 1) << kCodeBits | symbols_.size());
    symbols_.push_back(symbol);
    return true;
  }
  return false;
}

void SymbolTable::encode(const Column& text, size_t first, size_t count, uint32_t* counts,
                         Buffer& codes) const {
  const uint32_t* offsets = text_offsets(text) + first;
  const uint8_t* bytes = text.values.data() + offsets[0];
  // A value has no more codes than bytes, so each is first written where its text would be.
  Buffer spread_out(text_bytes(text, first, count) * sizeof(uint16_t));
  auto* spread = spread_out.as<uint16_t>();
  Buffer cursor_memory(count * sizeof(Cursor));
  auto* cursors = cursor_memory.as<Cursor>();
  size_t active = 0;
  for (uint32_t row = 0; row < count; ++row) {
    const uint32_t start = offsets[row] - offsets[0];
    cursors[active] = {start, offsets[row + 1] - offsets[0], start, row};
    counts[row] = start;
    active += offsets[row + 1] != offsets[row] ? 1 : 0;
  }

  // Finding a symbol takes many dependent steps, so all values advance together, a symbol at a
  // time, and the processor overlaps them.
  while (active != 0) {
    size_t unfinished = 0;
    for (size_t i = 0; i < active; ++i) {
      Cursor cursor = cursors[i];
      const size_t visible = std::min<size_t>(cursor.end - cursor.at, kMaxSymbolLength);
      const uint32_t match = longest_match(Symbol::from(bytes + cursor.at, visible));
      spread[cursor.next_code++] = static_cast<uint16_t>(match % kMaxSymbolCodes);
      cursor.at += (match >> kCodeBits) + 1;
      counts[cursor.row] = cursor.next_code;
      cursors[unfinished] = cursor;
      unfinished += cursor.at < cursor.end ? 1 : 0;
    }
    active = unfinished;
  }

  for (size_t row = 0; row < count; ++row) counts[row] -= offsets[row] - offsets[0];
  codes.resize(lane_kernels().sum(counts, count) * sizeof(uint32_t));
  auto* out = codes.as<uint32_t>();
  for (size_t row = 0; row < count; ++row) {
    const uint16_t* from = spread + (offsets[row] - offsets[0]);
    size_t done = 0;
    do {
      const auto block = load<std::array<uint16_t, 8>>(from + done);
      std::ranges::copy(block, out + done);
      done += block.size();
    } while (done < counts[row]);
    out += counts[row];
  }
}

Column SymbolTable::symbols() const {
  Column column = empty_column({});
  for (size_t code = kByteCodes; code < symbols_.size(); ++code) {
    const Symbol& symbol = symbols_[code];
    append_text(column, {reinterpret_cast<const char*>(&symbol), symbol_length(symbol)});
  }
  return column;
}

}  // namespace zebra
