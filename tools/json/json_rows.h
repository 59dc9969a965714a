#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/input/rejects.h"
#include "tools/io/source.h"
#include "zebra/json.h"

namespace zebra::cli {

// What became of some rows.
struct JsonOutcome {
  std::vector<JsonFault> faults;
  std::function<void()>
      deliver;  // Is called in the order of the file, once its faults are settled.
};

struct JsonReading {
  std::string name;  // Of the file, for messages.
  size_t threads = 0;
  size_t most_rows = SIZE_MAX;  // For one call of `work`.
  bool first_rows_only = false;

  // Takes each row that is at fault. If it is empty, the first throws BadData with its place.
  std::function<void(const BadRow&)> reject;
};

// Calls `work`, on any thread, with the rows of a JSON file, about a megabyte at a time. Returns
// whether it reached the end. Throws BadData if the file is empty or its rows cannot be told apart.
bool read_json_rows(std::unique_ptr<Source> source, const JsonReading& reading,
                    const std::function<JsonOutcome(std::span<const std::string_view>)>& work);

}  // namespace zebra::cli
