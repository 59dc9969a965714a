#include "tools/csv/column_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

ColumnMap match_by_position(const Layout& layout, const std::string& file, size_t width,
                            std::string_view origin) {
  ColumnMap map;
  for (size_t i = 0; i < layout.names.size(); ++i)
    (i < width ? map.sources : map.spare).push_back(i);
  if (map.sources.size() == width && std::ranges::includes(layout.nameless, map.spare)) return map;
  throw BadData(fmt::format("{} has {} columns and no header, and {} has {}", file,
                            layout.names.size(), origin, width));
}

}  // namespace

ColumnMap match_columns(const Layout& layout, const std::string& file,
                        const std::vector<std::string>& names, std::string_view origin) {
  if (!layout.has_header) return match_by_position(layout, file, names.size(), origin);
  ColumnMap map;
  std::unordered_map<std::string_view, size_t> unmatched;
  for (size_t i = 0; i < layout.names.size(); ++i) unmatched.emplace(layout.names[i], i);
  const std::string* missing = nullptr;
  for (const std::string& wanted : names) {
    if (const auto found = unmatched.extract(wanted)) {
      map.sources.push_back(found.mapped());
    } else if (missing == nullptr) {
      missing = &wanted;
    }
  }
  for (const size_t column : layout.nameless) {
    if (unmatched.erase(layout.names[column]) != 0) map.spare.push_back(column);
  }
  if (missing == nullptr && unmatched.empty()) return map;
  std::string problem;
  if (missing != nullptr) problem = fmt::format("; it lacks {}", quoted_for_message(*missing));
  if (!unmatched.empty()) {
    const auto extra =
        std::ranges::min_element(unmatched, {}, [](auto& entry) { return entry.second; });
    problem += fmt::format("; it has {} besides", quoted_for_message(extra->first));
  }
  if (map.sources.empty()) problem += "; if its first line is data, give --no-header";
  throw BadData(fmt::format("the header of {} does not match {}{}", file, origin, problem));
}

}  // namespace zebra::cli
