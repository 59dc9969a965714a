#include "tools/json/json_splitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "tools/byte_kernels.h"
#include "tools/csv/dialect.h"
#include "tools/io/source.h"
#include "zebra/json.h"

namespace zebra::cli {
namespace {

static_assert(Buffer::kSlack >= kJsonPadding);

constexpr size_t kChunkBytes = size_t{1} << 20;
constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Files that were joined may have a byte order mark at the start of any line.
size_t skip_blanks(std::string_view text, size_t at) {
  while (at < text.size() && text[at] != '{') {
    const bool is_mark = text.substr(at).starts_with(kByteOrderMark);
    if (!is_mark && kBlanks.find(text[at]) == kNone) break;
    at += is_mark ? kByteOrderMark.size() : 1;
  }
  return at;
}

// Whether each line is a row. Nothing if more text is needed to tell. A first line that is cut
// short does not make it otherwise, as the next one then starts another object.
std::optional<bool> has_a_row_a_line(std::string_view text, bool is_all) {
  text.remove_prefix(skip_blanks(text, 0));
  if (text.empty()) return std::nullopt;
  if (text[0] != '{') return text[0] != '[';
  const size_t end = text.find('\n');
  const std::string_view first = text.substr(0, end);
  const bool has_two = first.find("}{") != kNone || first.find("} {") != kNone;
  if (has_two || first.find('\r') < first.size() - 1) return false;
  if (end >= text.size() - 1) return is_all ? std::optional(true) : std::nullopt;
  const bool is_balanced = std::ranges::count(first, '{') == std::ranges::count(first, '}');
  return text[end + 1] == '{' ? first[first.find_last_not_of(kBlanks)] != '[' : is_balanced;
}

}  // namespace

JsonSplitter::JsonSplitter(std::unique_ptr<Source> source, size_t most_rows)
    : source_(std::move(source)), most_rows_(most_rows) {}

size_t JsonSplitter::split_lines(std::string_view text, JsonChunk& chunk) const {
  size_t done = 0;
  while (done < text.size() && chunk.rows.size() < most_rows_) {
    const size_t end = std::min(text.find('\n', done), text.size());
    if (end == text.size() && !ended_) break;
    const std::string_view line = text.substr(done, end - done);
    std::string_view row = line.substr(skip_blanks(line, 0));
    if (row.ends_with('\r')) row.remove_suffix(1);
    if (!row.empty()) chunk.rows.push_back(row);
    done = std::min(end + 1, text.size());
  }
  return done;
}

// Stops at the next object, at a fault, or near the end.
size_t JsonSplitter::skip_to_object(std::string_view text, size_t at, JsonChunk& chunk) {
  for (; (at = skip_blanks(text, at)) < text.size(); ++at) {
    const char c = text[at];
    if (c == '{' && !needs_comma_) break;
    if (c == (in_array_ ? ']' : '[')) {
      in_array_ = !in_array_;
    } else if (c != ',' || !needs_comma_) {
      if (!ended_ && text.size() - at < kByteOrderMark.size()) break;
      const std::string_view rest = text.substr(at);
      chunk.fault = fmt::format("expected {}, found {}", needs_comma_ ? "',' or ']'" : "an object",
                                quoted_for_message(rest.substr(0, rest.find_first_of("\r\n"))));
      break;
    }
    needs_comma_ = false;
  }
  return at;
}

size_t JsonSplitter::split_objects(std::string_view text, JsonChunk& chunk) {
  size_t start = skip_to_object(text, 0, chunk);
  std::vector<uint64_t> marks(text.size() / 64 + 1);
  mark_json_brackets(text, marks.data());
  size_t depth = 0;
  for (size_t word = 0; word < marks.size(); ++word) {
    for (uint64_t bits = marks[word]; bits != 0; bits &= bits - 1) {
      const size_t at = 64 * word + static_cast<size_t>(std::countr_zero(bits));
      if (at < start) continue;
      if (depth == 0 && (text[start] != '{' || needs_comma_ || chunk.rows.size() == most_rows_)) {
        return start;
      }
      text[at] == '{' || text[at] == '[' ? ++depth : --depth;
      if (depth != 0) continue;
      chunk.rows.push_back(text.substr(start, at + 1 - start));
      needs_comma_ = in_array_;
      start = skip_to_object(text, at + 1, chunk);
    }
  }
  if (!ended_ || !chunk.fault.empty()) return start;
  if (depth != 0) {
    chunk.fault = "the object that starts here is not closed; is the file cut short?";
  } else if (in_array_) {
    chunk.fault = "the array is not closed; is the file cut short?";
  }
  return start;
}

size_t JsonSplitter::split(JsonChunk& chunk) {
  const std::string_view text = text_of(chunk.text);
  if (!by_lines_) by_lines_ = has_a_row_a_line(text, ended_);
  if (!by_lines_) return ended_ ? text.size() : 0;
  return *by_lines_ ? split_lines(text, chunk) : split_objects(text, chunk);
}

std::optional<JsonChunk> JsonSplitter::next() {
  if (at_end()) return std::nullopt;
  JsonChunk chunk;
  chunk.text.reserve(kChunkBytes);
  chunk.text.append(rest_.data(), rest_.size());
  size_t done = 0;
  for (size_t size = std::max(kChunkBytes, rest_.size());;
       size = std::min(2 * size, kLongestRow + 2)) {
    if (!ended_) ended_ = !read_more(*source_, chunk.text, size - chunk.text.size());
    done = split(chunk);
    if (done != 0 || ended_ || !chunk.fault.empty()) break;
    if (size > kLongestRow) {
      chunk.fault = fmt::format("the row is longer than {} MiB", kLongestRow >> 20);
      break;
    }
  }
  rest_.resize(0);
  if (chunk.fault.empty()) {
    rest_.append(chunk.text.data() + done, chunk.text.size() - done);
  } else {
    ended_ = true;
    in_array_ = false;
  }
  chunk.text.resize(done);
  return chunk;
}

}  // namespace zebra::cli
