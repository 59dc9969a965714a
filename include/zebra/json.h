#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/batch.h"
#include "zebra/schema.h"
#include "zebra/text.h"

// Values of any type as JSON. What is written here is read back equal.
//
//   bool, numbers   as they are; "nan", "inf" and "-inf" are strings
//   other scalars   a string of their text, as text.h gives it
//   record          an object of all its fields; one that is missing is read as null
//   list            an array
//   map             an object, with the text of each key; keys may repeat

namespace zebra {

// Whether it is a string of Arrow's extension type `arrow.json`. Its values are JSON themselves,
// and are written and read without further quotes.
bool holds_json(const Field& field);

constexpr size_t kLongestJsonEscape = 6;  // \u0000

// Writes what stands between the quotes of a JSON string, and returns its end. For a terminal it
// also escapes DEL and U+0080 to U+009F, which JSON would let pass.
char* write_json_text(std::string_view text, bool terminal, char* out);

// A String column with the JSON of rows [first, first + count), each on one line. A null is `null`.
Column format_json(const Field& field, const Column& column, size_t first, size_t count,
                   bool terminal = false);

// So many bytes must be readable after each text that is read.
constexpr size_t kJsonPadding = 64;

// Why a text was left out.
struct JsonFault {
  size_t text = 0;      // Its position among those that were given.
  size_t position = 0;  // Of the byte in it that is at fault, or 0 if that is not known.
  std::string path;     // The fields that lead to the value, such as `pos.x`.
  std::string problem;
  bool is_malformed = false;  // Then no type would take it.
};

struct ParsedJson {
  Column values;
  std::vector<JsonFault> faults;
};

// Reads a value from each text that `field` can hold; a view without data is a null. At the fault
// that makes `most_faults` it stops. With Accept::Any a scalar may be in quotes or not, and a
// string takes the JSON of whatever else it meets.
ParsedJson parse_json(const Field& field, std::span<const std::string_view> texts,
                      ColumnParser::Accept accept, size_t most_faults);

// Finds the type that holds every one of some objects without changing a value. Objects with
// repeated keys, or with very many, become maps. Values of mixed kinds stay JSON.
class JsonGuess {
 public:
  JsonGuess();
  JsonGuess(JsonGuess&&) noexcept;
  JsonGuess& operator=(JsonGuess&&) noexcept;
  ~JsonGuess();

  // Leaves out the texts that are malformed or not objects, and returns their faults.
  std::vector<JsonFault> add(std::span<const std::string_view> texts);
  void add(const JsonGuess& other);

  bool empty() const;

  // A Record or a Map.
  Type type() const;

 private:
  struct Shape;
  std::unique_ptr<Shape> shape_;
};

}  // namespace zebra
