#include "format/encoding/symbols/symbol_table.h"

#include <algorithm>
#include <bit>

#include "format/base/bits.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

constexpr std::array<size_t, 6> kTierLengths = {2, 3, 5, 8, 12, 16};
constexpr size_t kFirstLongTier = 3;  // From here on, symbols reach into a second word.
constexpr int kSlotBits = 13;
constexpr size_t kEntryWords = 4;
constexpr size_t kCursorsAtOnce = 64;

size_t symbol_length(const Symbol& symbol) {
  const auto [low, high] = symbol.words;
  return ceil_div(high != 0 ? 64 + std::bit_width(high) : std::bit_width(low), 8);
}

[[gnu::always_inline]] inline size_t slot_of(size_t tier, const Symbol& next) {
  // Shifting a factor drops the bytes beyond the tier's length.
  const size_t bits = 8 * kTierLengths[tier];
  uint64_t hash = next.words[0] * (0x9E3779B97F4A7C15 << (64 - std::min<size_t>(bits, 64)));
  if (bits > 64) hash += next.words[1] * (0xC2B2AE3D27D4EB4F << (128 - bits));
  return (tier << kSlotBits) + (hash >> (64 - kSlotBits));
}

}  // namespace

// A value that has not been cut to its end yet.
struct SymbolTable::Cursor {
  uint32_t at;
  uint32_t end;
  uint32_t next_code;
  uint32_t row;
};

SymbolTable::SymbolTable() : slots_(kTiers << kSlotBits) {
  for (uint64_t byte = 0; byte < kByteCodes; ++byte) entries_.push_back({{{byte, 0}}, 0xFF, 1});
}

bool SymbolTable::add(const Symbol& symbol, bool only_at_end) {
  if (entries_.size() == kMaxSymbolCodes) return false;
  const size_t length = symbol_length(symbol);
  size_t own_tier = kTiers - 1;
  while (kTierLengths[own_tier] > length) --own_tier;
  for (size_t tier = only_at_end ? kTiers : own_tier + 1; tier-- > own_tier;) {
    uint16_t& slot = slots_[slot_of(tier, symbol)];
    if (slot != 0) continue;
    slot = static_cast<uint16_t>(entries_.size() * kEntryWords);
    const size_t masked = tier < kFirstLongTier ? length : length - std::min<size_t>(length, 8);
    entries_.push_back({symbol, first_bytes_mask(masked), length});
    return true;
  }
  return false;
}

// A later tier's match is never the shorter. Returns the position of the entry, in words.
[[gnu::always_inline]] inline size_t SymbolTable::longest_match(const Symbol& next,
                                                                const Offers& offers) const {
  static_assert(sizeof(Entry) == kEntryWords * sizeof(uint64_t));
  const auto* words = reinterpret_cast<const uint64_t*>(entries_.data());
  const auto [low, high] = next.words;
  size_t best = (low & 0xFF) * kEntryWords;
#pragma GCC unroll 6
  for (size_t tier = 0; tier < kTiers; ++tier) {
    const size_t offer = offers[tier];
    const uint64_t mask = words[offer + 2];
    const uint64_t difference = tier < kFirstLongTier
                                    ? (low & mask) ^ words[offer]
                                    : (low ^ words[offer]) | ((high & mask) ^ words[offer + 1]);
    best = difference == 0 ? offer : best;
    asm("" : "+r"(best));  // Or the compiler turns the choices into branches.
  }
  return best;
}

// Three short loops, since the processor looks further ahead through them than through one long
// one.
size_t SymbolTable::advance(const uint8_t* text, const Cursor* cursors, size_t count,
                            uint16_t* codes, uint32_t* code_ends, Cursor* unfinished) const {
  struct Probe {
    Symbol next;
    Offers offers;
  };
  std::array<Probe, kCursorsAtOnce> probes;
  const uint16_t* slots = slots_.data();
  for (size_t i = 0; i < count; ++i) {
    const size_t visible = std::min<size_t>(cursors[i].end - cursors[i].at, kMaxSymbolLength);
    const Symbol next = Symbol::from(text + cursors[i].at, visible);
    probes[i].next = next;
#pragma GCC unroll 6
    for (size_t tier = 0; tier < kTiers; ++tier)
      probes[i].offers[tier] = slots[slot_of(tier, next)];
  }
  const auto* words = reinterpret_cast<const uint64_t*>(entries_.data());
  std::array<uint32_t, kCursorsAtOnce> matches;
  for (size_t i = 0; i < count; ++i) {
    const size_t best = longest_match(probes[i].next, probes[i].offers);
    matches[i] = static_cast<uint32_t>(words[best + 3] << 16 | best / kEntryWords);
  }
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    Cursor cursor = cursors[i];
    codes[cursor.next_code++] = static_cast<uint16_t>(matches[i]);
    cursor.at += matches[i] >> 16;
    code_ends[cursor.row] = cursor.next_code;
    unfinished[kept] = cursor;
    kept += cursor.at < cursor.end ? 1 : 0;
  }
  return kept;
}

void SymbolTable::encode(const Column& text, size_t first, size_t count, uint32_t* counts,
                         Buffer& codes) const {
  const uint32_t* offsets = text_offsets(text) + first;
  const uint8_t* bytes = text.values.data() + offsets[0];
  // A value has no more codes than bytes, so each is first written where its text would be.
  Buffer spread_out(text_bytes(text, first, count) * sizeof(uint16_t));
  auto* spread = spread_out.as<uint16_t>();

  // Finding a symbol takes many dependent steps, so some values advance together, a symbol at a
  // time, and the processor overlaps them. Each that ends makes room for the next.
  std::array<Cursor, kCursorsAtOnce> cursors;
  size_t active = 0;
  for (uint32_t row = 0; row < count || active != 0;) {
    for (; row < count && active < kCursorsAtOnce; ++row) {
      const uint32_t start = offsets[row] - offsets[0];
      cursors[active] = {start, offsets[row + 1] - offsets[0], start, row};
      counts[row] = start;
      active += offsets[row + 1] != offsets[row] ? 1 : 0;
    }
    active = advance(bytes, cursors.data(), active, spread, counts, cursors.data());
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
  for (size_t code = kByteCodes; code < entries_.size(); ++code) {
    const Entry& entry = entries_[code];
    append_text(column, {reinterpret_cast<const char*>(&entry.symbol), entry.length});
  }
  return column;
}

}  // namespace zebra
