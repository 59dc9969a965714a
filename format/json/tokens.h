#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "zebra/json.h"

namespace zebra {

enum class JsonKind : uint8_t { Null, Bool, Number, String, Array, Object };

// For sets of kinds.
constexpr unsigned bit(JsonKind kind) { return 1U << static_cast<unsigned>(kind); }

// "a number", for messages.
std::string_view describe(JsonKind kind);

// An array is followed by its items, and an object by a key and a value for each of its entries.
struct JsonToken {
  const char* data;  // kJsonPadding bytes can be read after the text.
  uint32_t size;     // Of the text, which has no quotes or escapes; or a count of items or entries.
  JsonKind kind;

  std::string_view text() const { return {data, size}; }
};

// Thrown for a text that cannot be read.
struct JsonError {
  const char* at;
  std::string problem;
  std::string path;
  bool is_malformed = false;

  JsonFault in(std::span<const std::string_view> texts, size_t text) const;
};

// Checks JSON and lays it out flat. Numbers keep their text; NaN and Infinity count among them.
class JsonTokenizer {
 public:
  JsonTokenizer();
  ~JsonTokenizer();

  // The tokens last until the next call, and their text until `forget`. Throws JsonError.
  const JsonToken* read(std::string_view text);

  // The JSON, without white space, of the value at `token`, which is moved past it.
  std::string_view rewrite(const JsonToken*& token);

  void forget();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

// Whether `text` is one of the floats that are written as strings.
inline bool is_quoted_number(std::string_view text) {
  return text == "nan" || text == "inf" || text == "-inf";
}

// The metadata of a field that holds JSON.
Metadata json_metadata();

}  // namespace zebra
