#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/key/key_order.h"

// Row keys as bytes; see spec/keys.md. None of this needs the table's comparator.

namespace zebra {

// The key of each row, as a Bytes column without nulls. `columns` has one for each term.
Column encode_row_keys(const KeyOrder& order, std::span<const Column* const> columns);

// The same for an unsorted table, from a uint64 column of positions.
Column encode_row_ids(const Column& row_ids);
std::string encode_row_id(uint64_t row_id);

// The values of the key that has exactly these bytes, if there can be one.
std::optional<KeyValues> decode_row_key(const KeyOrder& order, std::string_view bytes);

// Likewise for a tuple that lacks its last values, or the end of a text.
std::optional<KeyValues> decode_key_prefix(const KeyOrder& order, std::string_view bytes);

// Where any bytes fall among keys that ascend as bytes: before those that are equal or, with
// `after`, behind them.
KeyBound place_bytes(const KeyOrder& order, std::string_view bytes, bool after);

// The same among row IDs: how many of all that there can be come before that place.
UInt128 place_among_row_ids(std::string_view bytes, bool after);

// Whether the keys of a table ascend as bytes.
enum class Ascent : uint8_t {
  Never,
  IfPositive,  // Unless the lone sort column holds a negative integer, or a float <= 0 or NaN.
  Always,
};
Ascent ascent_of_keys(const KeyOrder& order);

}  // namespace zebra
