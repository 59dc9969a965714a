#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "format/column/gather_kernels.h"
#include "format/lanes/lane_kernels.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

// Copying values in their stored form out of a column by position, without regard to nulls.

namespace zebra {

// Appends the value at each of `rows` to `out`.
void append_rows(const Type& type, const Column& source, std::span<const uint32_t> rows,
                 Column& out);

// The same, but faster for a small column that is read again and again, such as a dictionary.
class Gatherer {
 public:
  // `source` must outlive the gatherer.
  Gatherer(const Type& type, const Column& source);

  // A row that the source does not have gives some other value, or Malformed.
  void append(const uint32_t* rows, size_t count, Column& out) const;

  // For text: appends the bytes alone, and writes the offset at which each value ends. `ends` may
  // be `rows`.
  void append_text(const uint32_t* rows, size_t count, Buffer& out, uint32_t* ends) const;

  // With the source.
  size_t memory() const {
    return source_.values.size() + source_.offsets.size() + blocks_.size() + block_lengths_.size();
  }

 private:
  bool blocks_end_in_length() const { return lengths_.min != lengths_.max && lengths_.max < 8; }
  size_t block_size() const { return blocks_end_in_length() ? 8 : block_size_for(lengths_.max); }
  PaddedValues padded() const;

  const Column& source_;
  bool has_text_offsets_;
  Extremes<uint32_t> lengths_;
  Buffer blocks_;  // These two are unused if a value is longer than a block.
  Buffer block_lengths_;
};

}  // namespace zebra
