#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "format/json/tokens.h"

namespace zebra {

// Makes a column of JSON values. The texts of its scalars are set aside, to be parsed in bulk.
// After a JsonError it is of no use.
class JsonColumnBuilder {
 public:
  // `field` and `tokenizer` must outlive it.
  JsonColumnBuilder(const Field& field, ColumnParser::Accept accept, JsonTokenizer& tokenizer,
                    std::string path = "");

  // Takes the value at `token`, and returns what follows it.
  const JsonToken* add(const JsonToken* token) {
    if ((plain_kinds_ & bit(token->kind)) == 0) return add_other(token);
    texts_.push_back(token->text());
    ++rows_;
    return token + 1;
  }

  // A null for a value that is null or missing `at` that place.
  void add_null(const char* at);

  // Parses the texts so far, and makes room for `growth` times as many in all.
  void flush(size_t growth = 0);

  // Requires a flush.
  Column finish() &&;

 private:
  unsigned find_plain_kinds() const;
  const JsonToken* add_other(const JsonToken* token);
  const JsonToken* add_record(const JsonToken* token);
  const JsonToken* add_items(const JsonToken* token);
  size_t find_field(const JsonToken& key, size_t expected) const;
  void add_nothing();
  [[noreturn]] void refuse(const char* at, std::string problem) const;

  unsigned plain_kinds_;  // Those whose text goes to the parser as it is.
  size_t rows_ = 0;
  std::vector<std::string_view> texts_;
  std::string_view name_;
  std::vector<JsonColumnBuilder> children_;

  const Field& field_;
  bool guessed_;
  JsonTokenizer& tokenizer_;
  std::string path_;
  std::optional<ColumnParser> parser_;  // For a scalar.
  std::vector<size_t> null_rows_;       // These three are for the others.
  Buffer offsets_;
  std::unordered_map<std::string_view, size_t> positions_;
};

}  // namespace zebra
