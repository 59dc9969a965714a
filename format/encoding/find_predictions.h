#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "format/encoding/codebook.h"
#include "format/encoding/prediction.h"

namespace zebra {

// Looks among the chunks of one stripe and file for those that nearby columns predict well, and
// replaces their codes with the errors. `chunks` has a null for each one that has no codes.
// Returns a prediction, often of nothing, for each.
std::vector<Prediction> predict_columns(std::span<CodedEncoder* const> chunks, size_t rows);

}  // namespace zebra
