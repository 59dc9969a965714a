#include "format/key/key_prefixes.h"

#include <algorithm>
#include <optional>

#include "format/base/bytes.h"

namespace zebra {
namespace {

constexpr size_t kPrefixBytes = sizeof(UInt128);

// The first 16 bytes as a big-endian number, padded with zeros. They must all be readable.
UInt128 leading_bytes(std::string_view text, bool lower_case) {
  if (text.empty()) return 0;
  auto bytes = load<std::array<uint8_t, kPrefixBytes>>(text.data());
  if (lower_case) std::ranges::transform(bytes, bytes.begin(), to_lower_ascii);
  const uint64_t high = load<uint64_t>(bytes.data()) & first_bytes_mask(text.size());
  const uint64_t low =
      load<uint64_t>(bytes.data() + 8) & first_bytes_mask(std::max<size_t>(text.size(), 8) - 8);
  return UInt128{__builtin_bswap64(high)} << 64 | __builtin_bswap64(low);
}

struct TextExtent {
  size_t shared = 0;              // Bytes that all texts start with.
  size_t longest = kPrefixBytes;  // After those.
};

TextExtent measure_texts(const RowOrder::Term& term, const Column& column) {
  std::optional<std::string_view> shared;
  size_t longest = 0;
  for (size_t row = 0; row < column.length; ++row) {
    if (column.is_null(row)) continue;
    const std::string_view text = term.text(column, row);
    longest = std::max(longest, text.size());
    if (!shared) shared = text;
    if (!text.starts_with(*shared)) {
      shared = std::string_view(text.begin(), std::ranges::mismatch(text, *shared).in1);
    }
  }
  const size_t skipped = shared ? shared->size() : 0;
  return {skipped, longest - skipped};
}

}  // namespace

template <typename Rank>
void KeyPrefixes::append_bits(size_t bits, Rank rank) {
  const size_t kept = std::min(bits, free_bits_);
  if (kept < bits) exact_ = false;
  if (kept == 0) return;
  const size_t cut = bits - kept;
  const size_t shift = free_bits_ -= kept;
  auto* prefixes = prefixes_.as<UInt128>();
  const size_t count = prefixes_.size() / sizeof(UInt128);
  for (size_t row = 0; row < count; ++row) prefixes[row] |= rank(row) >> cut << shift;
}

template <typename Rank>
void KeyPrefixes::append_ranks(const Column& column, size_t bits, bool descending, Rank rank) {
  const UInt128 flip = descending ? ~UInt128{0} >> (128 - bits) : 0;
  append_bits(bits, [&](size_t row) { return column.is_null(row) ? 0 : rank(row) ^ flip; });
}

KeyPrefixes::KeyPrefixes(const RowOrder& order, const Batch& batch, Scope scope)
    : prefixes_(batch.num_rows * sizeof(UInt128)) {
  std::memset(prefixes_.data(), 0, prefixes_.size());
  for (const RowOrder::Term& term : order.terms()) {
    const Column& column = batch.columns[term.column];
    if (column.null_count != 0) {
      append_bits(1, [&](size_t row) -> UInt128 { return column.is_null(row) ? 0 : 1; });
    } else if (scope == Scope::AllBatches) {
      append_bits(1, [](size_t) -> UInt128 { return 1; });
    }
    if (term.rank == nullptr) {
      append_text(term, column, order.comparator().byte_order, scope);
    } else {
      append_ranks(column, term.rank_bits, term.descending,
                   [&](size_t row) { return term.rank(column, row); });
    }
    if (!exact_) return;
  }
}

void KeyPrefixes::append_text(const RowOrder::Term& term, const Column& column, ByteOrder order,
                              Scope scope) {
  if (order == ByteOrder::Unknown) {
    exact_ = false;
    return;
  }
  const TextExtent extent = scope == Scope::OneBatch ? measure_texts(term, column) : TextExtent();
  // Texts that fit are followed by their length, which tells "a" from "a\0".
  const bool whole = extent.longest < kPrefixBytes;
  const size_t bits = whole ? 8 * extent.longest + 4 : 128;
  const bool descending = term.descending != (order == ByteOrder::Descending);
  append_ranks(column, bits, descending, [&](size_t row) {
    const std::string_view text = term.text(column, row).substr(extent.shared);
    const UInt128 bytes = leading_bytes(text, order == ByteOrder::AscendingLowerCase);
    return bytes >> (128 - bits) | (whole ? text.size() : 0);
  });
  if (!whole) exact_ = false;
}

}  // namespace zebra
