#pragma once

#include <array>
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

  // Takes one JSON text, which must last until the next flush. A view without data is a null.
  void add(std::string_view text);

  // Parses the texts so far, and makes room for `growth` times as many in all.
  void flush(size_t growth = 0);

  // Requires a flush.
  Column finish() &&;

 private:
  static constexpr size_t kNoField = SIZE_MAX;

  // A field's name with its quotes and colon, for a quick comparison.
  struct KeyText {
    explicit KeyText(std::string_view name);
    bool starts(const char* text) const;

    std::array<uint64_t, 4> words{};
    std::array<uint64_t, 4> masks{};
    size_t size = 0;
  };

  unsigned find_plain_kinds() const;

  // These take the value at `token`, and return what follows it.
  const JsonToken* add(const JsonToken* token);
  const JsonToken* add_record(const JsonToken* token);
  const JsonToken* add_items(const JsonToken* token);

  size_t find_field(std::string_view key, size_t expected) const;
  void add_null(const char* at);  // For a value that is null or missing there.
  void add_nothing();
  [[noreturn]] void refuse(const char* at, std::string problem) const;

  // In short_cut.cc.
  const char* scan(const char* at, const char* end);
  const char* scan_other(const char* at, const char* end);
  const char* scan_record(const char* at, const char* end);
  const char* scan_items(const char* at, const char* end);
  const char* scan_key(const char* at, const char* end, std::string_view& key) const;
  const char* scan_string(const char* at, const char* end, std::string_view& text) const;
  const char* scan_rare_string(const char* at, const char* end, std::string_view& text) const;
  void take_back(size_t rows);

  unsigned plain_kinds_;  // Those whose text goes to the parser as it is.
  size_t rows_ = 0;
  std::vector<std::string_view> texts_;
  KeyText key_;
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
