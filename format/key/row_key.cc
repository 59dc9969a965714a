#include "format/key/row_key.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/column/text_column.h"
#include "format/key/cell_bytes.h"

namespace zebra {
namespace {

using namespace std::string_view_literals;

constexpr size_t kRowIdBytes = 8;

// In a tuple. They ascend.
constexpr auto kNullText = "\0\0"sv;
constexpr auto kEndOfText = "\0\1"sv;
constexpr auto kZeroInText = "\0\xFF"sv;
constexpr char kNullNumber = 0;
constexpr char kNumber = 1;

// What a tuple adds to an ordinal, so that the lowest is zero.
UInt128 bias_of(const Type& stored) {
  return is_unsigned(stored) || stored.width() == 0 ? 0 : UInt128{1} << (8 * stored.width() - 1);
}

void append_term(const KeyOrder::Term& term, const Column& column, size_t row, std::string& out) {
  const Type& type = term.field.type;
  if (!is_text(type)) {
    out += column.is_null(row) ? kNullNumber : kNumber;
    if (column.is_null(row)) return;
    const auto ordinal = static_cast<UInt128>(key_ordinal(type, ordinal_at(type, column, row)));
    append_big_endian(ordinal + bias_of(term.stored_type), term.stored_type.width(), out);
  } else if (column.is_null(row)) {
    out += kNullText;
  } else {
    const size_t width = type.width();
    std::string_view text = type.has_text_offsets()
                                ? column.text(row)
                                : std::string_view(column.values.as<char>() + row * width, width);
    for (size_t zero = 0; (zero = text.find('\0')) != std::string_view::npos;) {
      out.append(text.substr(0, zero)).append(kZeroInText);
      text.remove_prefix(zero + 1);
    }
    out.append(text).append(kEndOfText);
  }
}

// How some bytes stand to the form of the value that was read from them.
enum class Fit : uint8_t {
  Whole,   // They start with it.
  Before,  // They are less, but more than the form of any lesser value.
  After,   // They are more, and less than the form of any greater value.
};

// Takes `width` bytes, padded with zeros.
Fit take_number(std::string_view& bytes, size_t width, UInt128& number) {
  const size_t taken = std::min(width, bytes.size());
  number = taken == 0 ? 0 : read_big_endian(bytes.substr(0, taken)) << 8 * (width - taken);
  bytes.remove_prefix(taken);
  return taken == width ? Fit::Whole : Fit::Before;
}

Fit take_text(std::string_view& bytes, KeyValue& value) {
  value.is_null = bytes == "\0"sv || bytes.starts_with(kNullText);
  if (value.is_null && bytes.size() > 1) {
    bytes.remove_prefix(kNullText.size());
    return Fit::Whole;
  }
  while (true) {
    const size_t zero = std::min(bytes.find('\0'), bytes.size());
    value.text += bytes.substr(0, zero);
    const std::string_view mark = bytes.substr(zero, 2);
    bytes.remove_prefix(zero + mark.size());
    if (mark != kZeroInText) {
      return mark == kEndOfText ? Fit::Whole : mark < kEndOfText ? Fit::Before : Fit::After;
    }
    value.text += '\0';
  }
}

Fit take_term(const KeyOrder::Term& term, std::string_view& bytes, KeyValue& value) {
  if (is_text(term.field.type)) return take_text(bytes, value);
  const char tag = bytes[0];
  bytes.remove_prefix(1);
  value.is_null = tag == kNullNumber;
  if (value.is_null) return Fit::Whole;
  const size_t width = term.stored_type.width();
  const std::string highest(width, '\xFF');
  std::string_view instead = highest;
  UInt128 number = 0;
  const Fit fit = take_number(tag == kNumber ? bytes : instead, width, number);
  value.ordinal = static_cast<Int128>(number - bias_of(term.stored_type));
  return tag == kNumber ? fit : Fit::After;
}

struct Placed {
  KeyBound bound;
  bool is_key = false;  // The bytes are those of a whole key.
};

Placed place_tuple(const KeyOrder& order, std::string_view bytes) {
  KeyValues values;
  for (const KeyOrder::Term& term : order.terms()) {
    if (bytes.empty()) return {{values, false}};
    const Fit fit = take_term(term, bytes, values.emplace_back());
    if (fit != Fit::Whole) return {{values, fit == Fit::After}};
  }
  return {{values, !bytes.empty()}, bytes.empty()};
}

Placed place_lone(const Type& type, std::string_view bytes) {
  if (bytes.empty()) return {{{{.is_null = true}}, false}, true};
  if (is_text(type)) return {{{{.text = std::string(bytes)}}, false}, true};
  UInt128 number = 0;
  const Fit fit = take_number(bytes, cell_width(type), number);
  // Between false and true lie bytes that are neither.
  if (type.id == TypeId::Bool && number != 0 && number != 0xFF) return {{{{.ordinal = 1}}, false}};
  if (type.id == TypeId::Bool) number &= 1;
  return {{{{.ordinal = static_cast<Int128>(number)}}, !bytes.empty()},
          fit == Fit::Whole && bytes.empty()};
}

}  // namespace

Column encode_row_keys(const KeyOrder& order, std::span<const Column* const> columns) {
  const std::vector<KeyOrder::Term>& terms = order.terms();
  const Column& first = *columns[0];
  if (terms.size() == 1 && first.null_count == 0) return to_cell_bytes(terms[0].field.type, first);
  Column keys = empty_column({});
  std::string key;
  for (size_t row = 0; row < first.length; ++row) {
    key.clear();
    if (terms.size() > 1) {
      for (size_t i = 0; i < terms.size(); ++i) append_term(terms[i], *columns[i], row, key);
    } else if (!first.is_null(row)) {
      append_cell_bytes(terms[0].field.type, first, row, key);
    }
    append_text(keys, key);
  }
  return keys;
}

Column encode_row_ids(const Column& row_ids) { return to_cell_bytes({TypeId::UInt64}, row_ids); }

std::string encode_row_id(uint64_t row_id) {
  std::string bytes;
  append_big_endian(row_id, kRowIdBytes, bytes);
  return bytes;
}

std::optional<KeyValues> decode_row_key(const KeyOrder& order, std::string_view bytes) {
  const Type& type = order.terms()[0].field.type;
  if (order.terms().size() > 1 || bytes.empty() || is_text(type)) {
    Placed placed = order.terms().size() > 1 ? place_tuple(order, bytes) : place_lone(type, bytes);
    return placed.is_key ? std::optional(std::move(placed.bound.values)) : std::nullopt;
  }
  const std::optional<Int128> ordinal = ordinal_of_cell_bytes(type, bytes);
  if (!ordinal) return std::nullopt;
  return KeyValues{{.ordinal = key_ordinal(type, *ordinal)}};
}

std::optional<KeyValues> decode_key_prefix(const KeyOrder& order, std::string_view bytes) {
  if (order.terms().size() == 1) return std::nullopt;
  KeyValues values;
  for (const KeyOrder::Term& term : order.terms()) {
    if (bytes.empty()) break;
    const Fit fit = take_term(term, bytes, values.emplace_back());
    if (fit == Fit::After || (fit == Fit::Before && !is_text(term.field.type))) return std::nullopt;
  }
  return bytes.empty() ? std::optional(std::move(values)) : std::nullopt;
}

KeyBound place_bytes(const KeyOrder& order, std::string_view bytes, bool after) {
  const Type& type = order.terms()[0].field.type;
  const bool is_tuple = order.terms().size() > 1;
  // A null and an empty text both show as no bytes.
  if (!is_tuple && bytes.empty() && after && is_text(type)) return {{KeyValue()}, true};
  Placed placed = is_tuple ? place_tuple(order, bytes) : place_lone(type, bytes);
  if (placed.is_key) placed.bound.after = after;
  return std::move(placed.bound);
}

UInt128 place_among_row_ids(std::string_view bytes, bool after) {
  UInt128 row_id = 0;
  const Fit fit = take_number(bytes, kRowIdBytes, row_id);
  return row_id + (fit == Fit::Whole && (after || !bytes.empty()) ? 1 : 0);
}

Ascent ascent_of_keys(const KeyOrder& order) {
  for (const KeyOrder::Term& term : order.terms()) {
    if (term.descending) return Ascent::Never;
    if (is_text(term.field.type) && order.byte_order() != ByteOrder::Ascending)
      return Ascent::Never;
  }
  const Type& type = order.terms()[0].stored_type;
  if (order.terms().size() > 1 || is_text(type) || is_unsigned(type) || type.id == TypeId::Null) {
    return Ascent::Always;
  }
  return type.id == TypeId::Decimal ? Ascent::Never : Ascent::IfPositive;
}

}  // namespace zebra
