#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "format/base/bits.h"
#include "format/encoding/prediction.h"

namespace zebra {

// The codes of one chunk.
struct RowCodes {
  bool is_null(size_t row) const { return validity != nullptr && !get_bit(validity, row); }

  uint32_t* codes = nullptr;          // One for each row, and 0 if it is null. Null if it has none.
  const uint8_t* validity = nullptr;  // Null if no row is.
  size_t num_codes = 0;
};

// Looks among the chunks of one stripe and file for those that nearby columns predict well, and
// replaces their codes with the errors. Returns a prediction, often of nothing, for each.
std::vector<Prediction> predict_columns(std::span<const RowCodes> chunks, size_t rows);

}  // namespace zebra
