#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/source.h"
#include "zebra/buffer.h"

namespace zebra::cli {

// Some whole rows of a JSON file. The chunks' texts, end to end, are the file.
struct JsonChunk {
  Buffer text;
  std::vector<std::string_view> rows;  // Each has kJsonPadding bytes behind it.
  std::string fault;                   // Why the file cannot be followed beyond `text`, if so.
};

// Finds the rows of JSON Lines, of arrays of objects, or of objects laid out in any other way.
// It does not check them.
class JsonSplitter {
 public:
  JsonSplitter(std::unique_ptr<Source> source, size_t most_rows);

  std::optional<JsonChunk> next();

  bool at_end() const { return ended_ && rest_.empty() && !in_array_; }

  // Whether the text so far was more than white space.
  bool saw_text() const { return by_lines_.has_value(); }

 private:
  // Both add rows, and return how much of `text` they are done with.
  size_t split_lines(std::string_view text, JsonChunk& chunk) const;
  size_t split_objects(std::string_view text, JsonChunk& chunk);
  size_t skip_to_object(std::string_view text, size_t at, JsonChunk& chunk);
  size_t split(JsonChunk& chunk);

  std::unique_ptr<Source> source_;
  size_t most_rows_;
  Buffer rest_;
  bool ended_ = false;
  std::optional<bool> by_lines_;
  bool in_array_ = false;
  bool needs_comma_ = false;
};

}  // namespace zebra::cli
