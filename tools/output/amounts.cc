#include "tools/output/amounts.h"

#include <fmt/format.h>

namespace zebra::cli {

std::string with_commas(uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

std::string counted(uint64_t number, std::string_view thing) {
  return fmt::format("{} {}{}", with_commas(number), thing, number == 1 ? "" : "s");
}

std::string in_bytes(uint64_t size) {
  if (size < 1000) return fmt::format("{} B", size);
  double scaled = static_cast<double>(size) / 1000;
  const char* prefix = "kMGTPE";
  for (; scaled >= 999.95; ++prefix) scaled /= 1000;
  return fmt::format("{:.1f} {}B", scaled, *prefix);
}

}  // namespace zebra::cli
