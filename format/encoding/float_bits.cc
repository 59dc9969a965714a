#include "format/encoding/float_bits.h"

#include <algorithm>
#include <bit>

#include "format/encoding/float_kernels.h"
#include "format/encoding/lane_split.h"

namespace zebra {
namespace {

int fraction_bits(const Type& type) { return type.width() == sizeof(float) ? 23 : 52; }

class FloatBits final : public LaneSplit {
 public:
  FloatBits(size_t width, int shift) : LaneSplit(width, width / sizeof(uint32_t)), shift_(shift) {}

  std::string name() const override { return "float bits"; }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::FloatBits);
    out.push(static_cast<uint8_t>(shift_));
  }

  void split(const uint8_t* values, size_t count, PageLane* lanes) const override {
    float_kernels().split(width(), shift_, values, count, lanes[0].data(), lanes[1].data());
  }

  void join(const PageLane* lanes, size_t count, uint8_t* values) const override {
    float_kernels().join(width(), shift_, lanes[0].data(), lanes[1].data(), count, values);
  }

 private:
  int shift_;
};

int common_trailing_zeros(const Type& type, const Column& column) {
  const size_t width = type.width();
  uint64_t seen = uint64_t{1} << fraction_bits(type);
  for (size_t at = 0; at < column.values.size() && seen % 2 == 0; at += width) {
    seen |= load<uint64_t>(column.values.data() + at);
  }
  return std::countr_zero(seen);
}

}  // namespace

std::unique_ptr<Encoder> encode_float_bits(const Type& type, const Column& column) {
  return encode_split(
      std::make_unique<FloatBits>(type.width(), common_trailing_zeros(type, column)), column);
}

std::unique_ptr<Decoder> read_float_bits(const Type& type, HeaderReader header) {
  const int shift = header.bytes.read<uint8_t>();
  require(shift <= fraction_bits(type), "its shift is too large");
  return std::make_unique<FloatBits>(type.width(), shift);
}

}  // namespace zebra
