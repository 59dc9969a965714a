#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/lanes/vector_format.h"

// The bytes of `page`, and `out`, must have the slack of a Buffer. All calls throw Malformed.

namespace zebra {

// Knows where the vectors of a lane lie, and so reads any few values at once. Borrows the bytes.
class LaneIndex {
 public:
  LaneIndex() = default;

  // Takes a lane of `length` values from `page`.
  LaneIndex(ByteReader& page, size_t length);

  void read(size_t first, size_t count, uint32_t* out) const;

  // Starts what `read` will need for that value on its way into the processor's cache.
  void prefetch(size_t position) const;

 private:
  struct Place {
    VectorHeader header;
    uint32_t offset;  // Of what follows the header.
  };

  const Place& place(size_t vector) const {
    return vector < first_places_.size() ? first_places_[vector]
                                         : more_places_[vector - first_places_.size()];
  }

  const uint8_t* start_ = nullptr;
  size_t length_ = 0;
  std::array<Place, 4> first_places_{};  // Enough for a value a row, and no pointer away.
  std::vector<Place> more_places_;
};

// A lane of the lengths of some pieces that follow each other, such as texts.
class LengthIndex {
 public:
  // Requires no more `rows` than a page has.
  LengthIndex(ByteReader& page, size_t rows);

  uint32_t total() const { return starts_.back(); }

  // Returns where piece `first` starts, and writes where it and those after it end, from there.
  uint32_t read(size_t first, size_t count, uint32_t* ends) const;

  // Returns about where the piece starts.
  uint32_t prefetch(size_t row) const;

 private:
  LaneIndex lengths_;
  std::vector<uint32_t> starts_;  // Of every 16th piece, and then the total.
};

}  // namespace zebra
