#pragma once

#include <algorithm>
#include <cstddef>

#include "format/key/key_order.h"

namespace zebra {

// The rows of a stripe whose keys its index holds: every so many, and the last.
class KeySamples {
 public:
  // Text takes longer to decode, so less of it lies between two samples.
  KeySamples(const KeyOrder& order, size_t stripe_rows)
      : shift_(order.terms()[0].stored_type.has_text_offsets() ? 5 : 7),
        last_row_(stripe_rows - 1) {}

  size_t size() const { return ((last_row_ + (size_t{1} << shift_) - 1) >> shift_) + 1; }
  size_t row(size_t sample) const { return std::min(sample << shift_, last_row_); }

  // `column` is a sort column of the stripe.
  Column pick(const Type& type, const Column& column) const;

 private:
  size_t shift_;
  size_t last_row_;
};

}  // namespace zebra
