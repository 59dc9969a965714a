#pragma once

#include <cstddef>
#include <cstdint>

#include "format/column/selection.h"
#include "format/lanes/lane_kernels.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Copies values out of a column by position, without regard to nulls. The type is not Null or Bool.
class Gatherer {
 public:
  // `source` must outlive the gatherer.
  Gatherer(const Type& type, const Column& source);

  // Appends the value at each of `rows`, which all exist, to `out`.
  void append(const uint32_t* rows, size_t count, Column& out) const;

  // For text: appends the bytes alone, and writes the offset at which each value ends.
  void append_text(const uint32_t* rows, size_t count, Buffer& out, uint32_t* ends) const;

 private:
  const Column& source_;
  bool has_offsets_;
  Extremes<uint32_t> lengths_;
};

// Appends the wanted values of `source`, without regard to nulls.
void append_selected(const Type& type, const Column& source, const Selection& wanted, Column& out);

}  // namespace zebra
