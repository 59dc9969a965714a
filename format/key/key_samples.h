#pragma once

#include <algorithm>
#include <cstddef>

#include "format/base/bytes.h"
#include "zebra/batch.h"

// The key index of a stripe holds the keys of every 128th row, and of the last.

namespace zebra {

constexpr size_t kRowsPerSample = 128;

constexpr size_t num_samples(size_t stripe_rows) {
  return ceil_div(stripe_rows - 1, kRowsPerSample) + 1;
}

constexpr size_t sampled_row(size_t sample, size_t stripe_rows) {
  return std::min(sample * kRowsPerSample, stripe_rows - 1);
}

// `column` is a sort column of a stripe.
Column sample_keys(const Type& type, const Column& column);

}  // namespace zebra
