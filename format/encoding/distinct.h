#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// A guess, from a sample, at how many distinct values a column in stored form holds.
size_t estimate_distinct(const Type& type, const Column& column);

struct Distinct {
  std::vector<uint32_t> first_rows;  // Where each distinct value first appears, ascending.
  Buffer ids;                        // For each row, the position of its value in `first_rows`.
};

// Gives up once there are more than `limit`.
std::optional<Distinct> find_distinct(const Type& type, const Column& column, size_t expected,
                                      size_t limit);

}  // namespace zebra
