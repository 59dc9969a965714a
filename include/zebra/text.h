#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "zebra/batch.h"
#include "zebra/schema.h"

// Scalars as text. What is written here is read back equal.
//
//   bool       true, false             also read in any case, and as 1 and 0
//   integers   -12                     also read as any number that is whole, such as 1e3
//   floats     0.1, 2.0, 1e+30, nan    the fewest digits that give the value back
//   decimal    12.50
//   date       2024-02-29              years outside 0000 to 9999 carry a sign
//   time       13:05:00.250            as many decimals as the unit has
//   timestamp  2024-02-29 13:05:00Z    Z if the type has a zone; also read with T and any offset
//   duration   PT90.5S                 also read as P1DT2H3M4S, and as a count of its unit
//   bytes      ab\x00\xFF              as HBase shows them

namespace zebra {

// The text of one value; "null" for a null.
std::string format_value(const Type& type, const Column& column, size_t row);

// A column of one row. Only floats are rounded: other text that `type` cannot hold exactly throws
// InvalidArgument, which shows the text and says what is wrong with it.
Column parse_value(const Type& type, std::string_view text);

struct Floor {
  Int128 value;  // As the type stores it, but bounded by ±10^38 and not by the type's range.
  bool exact;    // If not, the text means more than `value` and less than `value + 1`.
};

// Where `text` falls among the values of an integer, decimal, date, time, timestamp or duration
// type, so that a column can be compared with a literal that it could not hold, such as 2.5 for an
// integer or a timestamp for a date. Throws InvalidArgument if the text is malformed.
Floor parse_floor(const Type& type, std::string_view text);

// How many of the first bytes are whole, valid UTF-8 characters.
size_t valid_utf8_prefix(std::string_view text);

// `text` with its control characters as \xNN, so that a terminal shows it and does not obey it.
std::string printable(std::string_view text);

// A user's name or value for a message: printable, cut if it is long, and in single quotes.
std::string quoted_for_message(std::string_view text);

// Holds any value but a String, Bytes or FixedBytes.
struct ShortText {
  std::array<char, 63> chars;
  uint8_t size;
};

// Fills `out` with the rows from `begin` on. The text of a null row means nothing.
void format_values(const Type& type, const Column& column, size_t begin, std::span<ShortText> out);

// Finds the type that holds every one of some texts without changing its value. 00123, +49 and
// integers beyond 64 bits stay strings; numbers that a double would round become decimals.
class TypeGuess {
 public:
  TypeGuess() = default;

  void add(std::string_view text);
  // Takes what ColumnParser::append takes.
  void add(std::span<const std::string_view> texts);
  void add(const TypeGuess& other);

  // Null if nothing was added.
  Type type() const;

  // Whether the type is String whatever else is added.
  bool settled() const;

 private:
  TypeGuess(uint32_t seen, size_t whole_digits, size_t fraction_digits)
      : seen_(seen), whole_digits_(whole_digits), fraction_digits_(fraction_digits) {}

  uint32_t seen_ = 0;
  size_t whole_digits_ = 0;
  size_t fraction_digits_ = 0;
};

// Builds a column from many texts.
class ColumnParser {
 public:
  enum class Accept : uint8_t {
    Any,      // What `parse_value` takes.
    Guessed,  // Only texts that would leave a TypeGuess at this type.
  };

  // So many bytes must be readable after each text that is passed in bulk.
  static constexpr size_t kPadding = 48;

  ColumnParser(Type type, Accept accept);

  // Makes room for `rows` in all, going by the size of those that are there.
  void reserve(size_t rows);

  // Adds values up to the first text that is refused, and returns how many it added. A view without
  // data is a null. The text for a String must be valid UTF-8.
  size_t append(std::span<const std::string_view> texts);

  Column finish() &&;

 private:
  Type type_;
  Accept accept_;
  Column column_;
};

}  // namespace zebra
