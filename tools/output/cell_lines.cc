#include "tools/output/cell_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "zebra/json.h"

namespace zebra::cli {
namespace {

constexpr size_t kKeyWidth = 30;
constexpr size_t kMostBesideBytes = 128;  // In a line: its punctuation, padding and timestamp.

char* write(std::string_view text, char* out) { return std::ranges::copy(text, out).out; }

char* write_number(int64_t number, char* out) { return std::to_chars(out, out + 20, number).ptr; }

// Each backslash is doubled, so a byte takes up to one more.
char* write_json_bytes(std::string_view bytes, Buffer& scratch, char* out) {
  scratch.resize(kLongestByteEscape * bytes.size());
  char* const text = scratch.as<char>();
  return write_json_text({text, write_escaped_bytes(bytes, text)}, false, out);
}

// What a line starts with is the same for all cells of a row.
template <typename WriteKey, typename WriteRest>
Buffer lines_of(const Results& results, const WriteKey& write_key, const WriteRest& write_rest) {
  constexpr size_t kGrowth = kLongestByteEscape + 1;
  Buffer lines;
  Buffer start;
  for (const auto& [row, cells] : results) {
    start.resize(kGrowth * row.size() + kMostBesideBytes);
    const std::string_view key(start.as<char>(), write_key(row, start.as<char>()));
    for (const Cell& cell : cells) {
      const size_t bytes = cell.family.size() + cell.qualifier.size() + cell.value.size();
      lines.reserve(lines.size() + key.size() + kGrowth * bytes + kMostBesideBytes);
      const char* end = write_rest(cell, write(key, lines.as<char>() + lines.size()));
      lines.resize(static_cast<size_t>(end - lines.as<char>()));
    }
  }
  return lines;
}

}  // namespace

std::string shell_header() { return fmt::format("{:<{}} COLUMN+CELL\n", "ROW", kKeyWidth); }

Buffer shell_lines(const Results& results) {
  const auto write_key = [](std::string_view row, char* out) {
    std::fill_n(out, kKeyWidth, ' ');
    return write("  column=", std::max(write_escaped_bytes(row, out + 1), out + kKeyWidth));
  };
  return lines_of(results, write_key, [](const Cell& cell, char* out) {
    out = write(":", write_escaped_bytes(cell.family, out));
    out = write(", timestamp=", write_escaped_bytes(cell.qualifier, out));
    out = write(", value=", write_number(cell.timestamp, out));
    return write("\n", write_escaped_bytes(cell.value, out));
  });
}

Buffer json_lines(const Results& results) {
  Buffer scratch;
  const auto write_key = [&](std::string_view row, char* out) {
    return write(R"(","family":")", write_json_bytes(row, scratch, write(R"({"row":")", out)));
  };
  return lines_of(results, write_key, [&](const Cell& cell, char* out) {
    out = write(R"(","qualifier":")", write_json_bytes(cell.family, scratch, out));
    out = write(R"(","timestamp":)", write_json_bytes(cell.qualifier, scratch, out));
    out = write(R"(,"value":")", write_number(cell.timestamp, out));
    return write("\"}\n", write_json_bytes(cell.value, scratch, out));
  });
}

}  // namespace zebra::cli
