#include "tests/fuzz/targets.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

namespace zebra::fuzz {

std::span<const Target> targets() {
  static constexpr auto kTargets = std::to_array<Target>({
      {"table", run_table, table_seeds},
      {"csv", run_csv, csv_seeds},
      {"json", run_json, json_seeds},
      {"cells", run_cells, cells_seeds},
      {"schema", run_schema, schema_seeds},
      {"value", run_value, value_seeds},
      {"hint", run_hint, hint_seeds},
      {"sort", run_sort, sort_seeds},
      {"projection", run_projection, projection_seeds},
      {"where", run_where, where_seeds},
      {"filter", run_filter, filter_seeds},
  });
  return kTargets;
}

void expect(bool holds, std::string_view what) {
  if (holds) return;
  fmt::print(stderr, "finding: {}\n", what);
  std::abort();
}

}  // namespace zebra::fuzz
