#include <fmt/format.h>

#include "zebra/explain.h"
#include "zebra/text.h"

namespace zebra {
namespace {

std::string grouped(uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string skips(uint64_t count, std::string_view reason) {
  return count == 0 ? "" : fmt::format(", {} skipped by {}", grouped(count), reason);
}

// Pages differ from column to column, so what their statistics skip is told in rows.
std::string describe(const Tally& tally, uint64_t in_skipped_pages = 0) {
  return fmt::format("{} of {} read", grouped(tally.read), grouped(tally.total)) +
         skips(tally.skipped_by_split, "split") + skips(tally.skipped_by_key_range, "key range") +
         skips(tally.skipped_by_statistics - in_skipped_pages, "statistics") +
         skips(in_skipped_pages, "page statistics") + skips(tally.skipped_by_limit(), "limit");
}

std::string describe_groups(const TableExplanation& table) {
  std::vector<std::string> phrases;
  const auto add = [&](const std::vector<std::string>& names, std::string_view fate) {
    if (!names.empty()) phrases.push_back(fmt::format("{} {}", fmt::join(names, ", "), fate));
  };
  add(table.groups_read, "read");
  add(table.groups_skipped, table.parts.read == 0 ? "skipped" : "skipped by projection");
  add(table.groups_dropped, "dropped");
  return printable(fmt::to_string(fmt::join(phrases, "; ")));
}

}  // namespace

std::string Explanation::to_string() const {
  std::string text;
  for (const TableExplanation& table : tables) {
    text += fmt::format(
        "{}\n"
        "  groups   {}\n"
        "  parts    {}\n"
        "  stripes  {} read{}\n"
        "  pages    {} read\n"
        "  rows     {}\n"
        "  bytes    {} of {} read\n",
        printable(table.path), describe_groups(table), describe(table.parts),
        grouped(table.stripes_read), skips(table.stripes_skipped, "statistics"),
        grouped(table.pages_read), describe(table.rows, table.rows_in_skipped_pages),
        grouped(table.bytes_read), grouped(table.bytes));
  }
  for (const std::string& note : notes) text += printable(note) + "\n";
  return text + fmt::format("{} {} returned\n", grouped(num_rows), num_rows == 1 ? "row" : "rows");
}

}  // namespace zebra
