#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "format/encoding/encoding.h"

namespace zebra {

// An encoding that cuts each number into one to four pieces of 32 bits. A page is a lane of the
// first pieces, a lane of the second, and so on.
class LaneSplit : public Decoder {
 public:
  static constexpr size_t kMostLanes = 4;

  LaneSplit(size_t width, size_t num_lanes) : width_(width), num_lanes_(num_lanes) {}

  size_t width() const { return width_; }
  size_t num_lanes() const { return num_lanes_; }

  virtual void write_header(Buffer& out) const = 0;
  virtual void split(const uint8_t* values, size_t count, PageLane* lanes) const = 0;
  virtual void join(const PageLane* lanes, size_t count, uint8_t* values) const = 0;

  void decode(ByteReader& page, const Selection& wanted, Column& out) const final;
  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const final;

 private:
  size_t width_;
  size_t num_lanes_;
};

// The encoder borrows `column`.
std::unique_ptr<Encoder> encode_split(std::unique_ptr<const LaneSplit> split, const Column& column);

}  // namespace zebra
