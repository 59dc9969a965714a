#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "format/column/selection.h"
#include "format/encoding/page_size.h"

namespace zebra {

class LaneWriter;

// A bit for each row of a page.
struct PageBits {
  uint8_t* data() { return bytes.data(); }
  const uint8_t* data() const { return bytes.data(); }
  std::array<uint8_t, kMaxPageRows / 8 + sizeof(uint64_t)> bytes;
};

// Starts a page that has both nulls and values.
void write_validity(const uint8_t* bits, size_t rows, LaneWriter& lane, Buffer& out);

// Takes the start of a page, and writes a bit for each row: whether it is not null.
void read_validity(ByteReader& page, size_t rows, size_t null_count, uint8_t* bits);

// Which wanted rows of a page are null, and where the values of the others lie.
class PageValidity {
 public:
  // Takes the start of a page.
  PageValidity(ByteReader& page, size_t null_count, const Selection& wanted);
  PageValidity(const PageValidity&) = delete;

  // A bit for each wanted row.
  const uint8_t* bits() const { return valid_; }
  size_t null_count() const { return rows_wanted_ - values_.count; }

  // The wanted ones among the values of the rows that are not null.
  const Selection& values() const { return values_; }

 private:
  size_t rows_wanted_;
  Selection values_;
  const uint8_t* valid_;
  PageBits bits_;
  PageBits value_bits_;
  PageLane listed_;
};

}  // namespace zebra
