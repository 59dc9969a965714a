#include "reader/splits/split_token.h"

#include <fmt/core.h>

#include <charconv>

#include "format/base/bytes.h"
#include "format/base/checksum.h"
#include "reader/keys/key_ranges.h"
#include "zebra/error.h"
#include "zebra/text.h"

// A token is `zebra1.`, a letter for its kind, `.table-begin-end` for each table that it has rows
// of, and then a dot and a seal: a hash of all that and of the tables, in 16 hexadecimal digits.

namespace zebra {
namespace {

constexpr std::string_view kStart = "zebra1.";
constexpr std::string_view kKinds = "prk";
constexpr size_t kSealSize = 17;

std::string seal(const OpenUnion& source, std::string_view body) {
  uint64_t tables = 0;
  for (const auto& table : source.tables) {
    tables = checksum({}, table->manifest.id(), 31 * tables + table->manifest.num_rows());
  }
  const Bytes bytes(reinterpret_cast<const uint8_t*>(body.data()), body.size());
  return fmt::format(".{:016x}", checksum(bytes, {}, tables));
}

// Takes a mark and the number behind it.
std::optional<uint64_t> take_number(std::string_view& text, char mark) {
  if (!text.starts_with(mark)) return std::nullopt;
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

[[noreturn]] void refuse(const Split& split) {
  throw InvalidArgument(quoted_for_message(split.token) + " is not the token of a split");
}

}  // namespace

Split make_split(const OpenUnion& source, SplitBy kind, const std::vector<RowRange>& rows) {
  Split split = {std::string(kStart) + kKinds[static_cast<size_t>(kind)]};
  for (size_t table = 0; table < rows.size(); ++table) {
    if (rows[table].size() == 0) continue;
    split.token += fmt::format(".{}-{}-{}", table, rows[table].begin, rows[table].end);
    split.num_rows += rows[table].size();
  }
  split.token += seal(source, split.token);
  return split;
}

std::vector<RowRanges> rows_in_split(const OpenUnion& source, const Split& split) {
  std::string_view body = split.token;
  if (!body.starts_with(kStart) || body.size() <= kStart.size() + kSealSize) refuse(split);
  body.remove_suffix(kSealSize);
  if (!split.token.ends_with(seal(source, body))) {
    throw InvalidArgument("the split was made for other tables, or its token was changed");
  }
  std::vector<RowRanges> rows(source.tables.size());
  for (body.remove_prefix(kStart.size() + 1); !body.empty();) {
    const std::optional<uint64_t> table = take_number(body, '.');
    const std::optional<uint64_t> begin = take_number(body, '-');
    const std::optional<uint64_t> end = take_number(body, '-');
    if (!table || !begin || !end || *table >= rows.size() || *begin >= *end ||
        *end > source.tables[*table]->manifest.num_rows()) {
      refuse(split);
    }
    rows[*table] = {{*begin, *end}};
  }
  return rows;
}

bool keeps_keys_together(const Split& split) {
  return split.token.starts_with(std::string(kStart) + kKinds[static_cast<size_t>(SplitBy::Key)]);
}

}  // namespace zebra
