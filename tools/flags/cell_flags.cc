#include "tools/flags/cell_flags.h"

#include <algorithm>
#include <climits>
#include <string_view>

#include "tools/failure.h"
#include "zebra/filter.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string unescaped(std::string_view text) {
  return std::string(parse_value({TypeId::Bytes}, text).text(0));
}

std::vector<CellSelection> parse_selection(std::string_view list) {
  std::vector<CellSelection> cells;
  for (size_t begin = 0, end = 0; end != list.size(); begin = end + 1) {
    end = std::min(list.find(',', begin), list.size());
    const std::string_view item = trimmed(list.substr(begin, end - begin));
    const size_t colon = item.find(':');
    cells.push_back({unescaped(item.substr(0, colon))});
    if (colon != std::string_view::npos) cells.back().qualifier = unescaped(item.substr(colon + 1));
  }
  if (cells.empty()) throw InvalidArgument("name a family, as in 'info' or 'info:name'");
  return cells;
}

// A time is given as the version column holds it, or as the integer that a cell shows.
int64_t parse_time(const BasicTable::Reader& reader, std::string_view text) {
  const std::optional<SortInfo>& sort = reader.sort_info();
  const bool is_number = text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  const Schema& schema = reader.schema();
  const Type type = is_number || !sort || sort->version_column.empty()
                        ? Type{TypeId::Int64}
                        : schema.fields[schema.index_of(sort->version_column)].type;
  return parse_value(type, text).value<int64_t>(0);
}

TimeRange parse_time_range(const BasicTable::Reader& reader, std::string_view text) {
  const size_t comma = text.find(',');
  try {
    if (comma == std::string_view::npos) throw InvalidArgument("it needs a comma, as in 100,200");
    const std::string_view from = trimmed(text.substr(0, comma));
    const std::string_view to = trimmed(text.substr(comma + 1));
    return {from.empty() ? 0 : parse_time(reader, from),
            to.empty() ? INT64_MAX : parse_time(reader, to)};
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(std::string("--time-range: ") + error.what());
  }
}

}  // namespace

CellFlags::CellFlags(CommandLine& line, const char* selection_flag) {
  line.option(selection_flag, "FAMILY[:QUALIFIER],...", cells_, "Only these cells");
  line.option("--filter", "FILTER", filter_, "An HBase filter, as in \"PrefixFilter('a\\x00')\"");
  line.number("--versions", versions_, "Up to N versions of each cell");
  line.option("--time-range", "FROM,TO", time_range_, "Only cells from FROM on, and before TO");
}

void CellFlags::apply(const BasicTable::Reader& reader, Scan& scan) const {
  if (cells_) scan.cells = parse_selection(*cells_);
  if (filter_) scan.filter = parse_filter(*filter_, Operands::Escaped);
  if (versions_) scan.versions = static_cast<int>(std::min<uint64_t>(*versions_, INT_MAX));
  if (time_range_) scan.time_range = parse_time_range(reader, *time_range_);
  for (const std::string& warning : reader.filter_warnings(scan)) tell("warning: " + warning);
}

}  // namespace zebra::cli
