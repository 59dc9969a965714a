#include "format/key/bloom_filter.h"

#include <xxhash.h>

#include <algorithm>

#include "format/base/bits.h"
#include "format/base/ordinal.h"

namespace zebra {
namespace {

constexpr uint64_t kNullCode = 0x6E756C6C6E756C6C;

// One step of SplitMix64.
uint64_t mix(uint64_t hash, uint64_t code) {
  hash += code + 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
  hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
  return hash ^ hash >> 31;
}

uint64_t text_code(const KeyOrder& order, std::string_view text) {
  if (order.byte_order() != ByteOrder::AscendingLowerCase)
    return XXH3_64bits(text.data(), text.size());
  std::string lower(text);
  for (char& byte : lower) byte = static_cast<char>(to_lower_ascii(static_cast<uint8_t>(byte)));
  return XXH3_64bits(lower.data(), lower.size());
}

template <typename Code>
void mix_codes(const Column& column, uint64_t* hashes, Code code) {
  if (column.null_count == 0) {
    for (size_t row = 0; row < column.length; ++row) hashes[row] = mix(hashes[row], code(row));
    return;
  }
  for (size_t row = 0; row < column.length; ++row) {
    hashes[row] = mix(hashes[row], column.is_null(row) ? kNullCode : code(row));
  }
}

void mix_column(const KeyOrder& order, const Type& type, const Column& column, uint64_t* hashes) {
  const size_t width = type.width();
  if (is_text(type)) {
    mix_codes(column, hashes, [&](size_t row) {
      return text_code(order,
                       type.has_text_offsets()
                           ? column.text(row)
                           : std::string_view(column.values.as<char>() + row * width, width));
    });
  } else if (is_float(type) || width == 0) {
    mix_codes(column, hashes, [&](size_t row) {
      return static_cast<uint64_t>(key_ordinal(type, ordinal_at(type, column, row)));
    });
  } else {
    with_value_type(type, [&]<typename T>(T) {
      const T* values = column.values.as<T>();
      mix_codes(column, hashes,
                [values](size_t row) { return static_cast<uint64_t>(values[row]); });
    });
  }
}

}  // namespace

uint64_t hash_key(const KeyOrder& order, std::span<const KeyValue> values) {
  uint64_t hash = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const KeyValue& value = values[i];
    hash = mix(hash, value.is_null                          ? kNullCode
                     : is_text(order.terms()[i].field.type) ? text_code(order, value.text)
                                                            : static_cast<uint64_t>(value.ordinal));
  }
  return hash;
}

void hash_rows(const KeyOrder& order, std::span<const Column> columns, uint64_t* hashes) {
  std::fill_n(hashes, columns[0].length, 0);
  for (size_t i = 0; i < columns.size(); ++i) {
    mix_column(order, order.terms()[i].field.type, columns[i], hashes);
  }
}

std::vector<uint64_t> hash_keys(const KeyOrder& order, std::span<const Column> columns) {
  std::vector<uint64_t> hashes(columns[0].length);
  hash_rows(order, columns, hashes.data());
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return hashes;
}

Column build_filter(std::span<const uint64_t> hashes, size_t words) {
  Column filter = {.length = words, .values = zeroed_buffer(words * sizeof(uint32_t))};
  for (const uint64_t hash : hashes) {
    const FilterBits bits(hash, words);
    uint32_t* pair = filter.values.as<uint32_t>() + bits.first_word;
    pair[0] |= bits.masks[0];
    pair[1] |= bits.masks[1];
  }
  return filter;
}

}  // namespace zebra
