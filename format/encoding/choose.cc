#include "format/encoding/choose.h"

#include <algorithm>
#include <bit>

#include "format/column/text_rows.h"
#include "format/encoding/alp.h"
#include "format/encoding/dictionary.h"
#include "format/encoding/float_bits.h"
#include "format/encoding/frame.h"
#include "format/encoding/plain.h"
#include "format/encoding/prefix.h"
#include "format/encoding/symbols/symbols.h"
#include "format/encoding/words.h"

namespace zebra {
namespace {

constexpr size_t kTextPageBytes = size_t{64} << 10;
constexpr size_t kLeastTextForSymbols = size_t{32} << 10;
constexpr size_t kTextSampled = size_t{32} << 10;

// A dictionary of numbers costs a lookup for each value, in writing and in reading.
constexpr double kLeastBitsSavedByDictionary = 2;

// The bits that a value takes, judged by rows [first, first + count).
double sampled_bits(Encoder& encoder, size_t first, size_t count, Codec codec = Codec::None) {
  Buffer page;
  encoder.write_page(first, count, page);
  size_t size = page.size();
  if (codec != Codec::None) {
    Buffer compressed;
    compress(codec, page.bytes(), compressed);
    size = compressed.size();
  }
  return 8.0 * static_cast<double>(size) / static_cast<double>(count);
}

std::unique_ptr<Encoder> encode_each_number(const Type& type, const Column& column) {
  const bool is_float = alp_stores(type);
  std::unique_ptr<Encoder> encoder = (is_float ? encode_alp : encode_frame)(type, column);
  if (encoder != nullptr) return encoder;
  return is_float ? encode_float_bits(type, column) : encode_words(column);
}

// Null if the column has more than `limit` distinct values.
std::unique_ptr<Encoder> try_dictionary(const Type& type, const Column& column, size_t limit,
                                        Codec codec) {
  limit = std::min(limit, kMaxDictionarySize);
  const size_t expected = estimate_distinct(type, column);
  if (expected > limit) return nullptr;
  std::optional<Distinct> distinct = find_distinct(type, column, expected, limit);
  return distinct ? encode_dictionary(type, column, std::move(*distinct), codec) : nullptr;
}

std::unique_ptr<Encoder> encode_numbers(const Type& type, const Column& column) {
  std::unique_ptr<Encoder> direct = encode_each_number(type, column);
  const size_t first = typical_row(type, column) / kVectorSize * kVectorSize;
  const double bits = sampled_bits(*direct, first, std::min(kVectorSize, column.length - first));
  const double code_bits = std::min(bits - kLeastBitsSavedByDictionary, 16.0);
  if (code_bits < 1) return direct;
  const size_t limit = std::min(size_t{1} << static_cast<int>(code_bits), column.length / 8);
  std::unique_ptr<Encoder> dictionary = try_dictionary(type, column, limit, Codec::None);
  return dictionary != nullptr ? std::move(dictionary) : std::move(direct);
}

// Codecs find more in plain text than in codes, but are several times slower.
bool symbols_pay(const SymbolTable& table, const Column& column, Codec codec) {
  const size_t first = typical_row({}, column);
  const size_t end = row_holding(column, text_offsets(column)[first] + kTextSampled) + 1;
  Column sample = empty_column({});
  append_text_rows(column, first, std::min(end - first, kMaxPageRows), sample);
  const double symbol_bits = estimate_symbol_bits(table, sample);
  const auto plain_bits = [&](Codec with) {
    return sampled_bits(*encode_plain(sample), 0, sample.length, with);
  };
  if (symbol_bits > 0.9 * plain_bits(Codec::None)) return false;
  return codec == Codec::Auto ? plain_bits(kAutomaticCodec) >= kAutomaticShare * symbol_bits
                              : plain_bits(codec) >= symbol_bits;
}

std::unique_ptr<Encoder> encode_each_text(const Column& column, const EncodingOptions& options) {
  const size_t size = column.values.size();
  if (size < kLeastTextForSymbols || size > kMaxChunkBytes) return encode_plain(column);
  const auto table = find_symbols(column, options.symbols, options.threads);
  return symbols_pay(*table, column, options.codec)
             ? encode_symbols(*table, column, options.threads)
             : encode_plain(column);
}

std::unique_ptr<Encoder> encode_text(const Column& column, size_t page_rows,
                                     const EncodingOptions& options) {
  const auto encode_each = [&](const Column& text) { return encode_each_text(text, options); };
  return shares_prefixes(column) ? encode_prefix(column, page_rows, encode_each)
                                 : encode_each(column);
}

}  // namespace

size_t typical_row(const Type& type, const Column& column) {
  return type.has_text_offsets() ? row_holding(column, column.values.size() / 2)
                                 : column.length / 2;
}

ChosenEncoding choose_encoding(const Type& type, const Column& column,
                               const EncodingOptions& options) {
  if (!type.has_text_offsets()) return {encode_numbers(type, column)};
  const size_t num_values = column.length - column.null_count;
  if (auto dictionary = try_dictionary(type, column, num_values / 4, options.codec)) {
    return {std::move(dictionary)};
  }
  const size_t rows = kTextPageBytes * column.length / (column.values.size() + 1);
  const size_t page_rows = std::clamp(std::bit_floor(rows), kMinPageRows, kMaxPageRows);
  return {encode_text(column, page_rows, options), page_rows};
}

std::unique_ptr<Encoder> encode_distinct_values(const Type& type, const Column& column,
                                                Codec codec) {
  return type.has_text_offsets() ? encode_text(column, kMaxPageRows, {.codec = codec})
                                 : encode_each_number(type, column);
}

}  // namespace zebra
