#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/error.h"

namespace zebra::fuzz {

using Seeds = std::vector<std::string>;

// Any input may be refused with a zebra::Error. All else is a finding: another exception, a crash,
// a hang, a huge allocation or a failed `expect`.
struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  Seeds (*seeds)();
};

std::span<const Target> targets();

// Ends the process unless it holds.
void expect(bool holds, std::string_view what);

// Returns whether `work` ended without a zebra::Error.
template <typename Work>
bool accepted(Work work) {
  try {
    work();
    return true;
  } catch (const Error&) {
    return false;
  }
}

// For what must not be refused, such as the library's own output.
template <typename Work>
auto surely(Work work) {
  try {
    return work();
  } catch (const Error& error) {
    expect(false, error.what());
    throw;
  }
}

// table_files.cc
void run_table(std::string_view input);
Seeds table_seeds();

// text_files.cc
void run_csv(std::string_view input);
Seeds csv_seeds();
void run_json(std::string_view input);
Seeds json_seeds();
void run_cells(std::string_view input);
Seeds cells_seeds();

// languages.cc
void run_schema(std::string_view input);
Seeds schema_seeds();
void run_value(std::string_view input);
Seeds value_seeds();
void run_hint(std::string_view input);
Seeds hint_seeds();
void run_sort(std::string_view input);
Seeds sort_seeds();
void run_projection(std::string_view input);
Seeds projection_seeds();
void run_where(std::string_view input);
Seeds where_seeds();
void run_filter(std::string_view input);
Seeds filter_seeds();

}  // namespace zebra::fuzz
