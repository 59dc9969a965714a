#include "format/encoding/alp.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "format/column/text_column.h"
#include "format/encoding/frame.h"
#include "format/encoding/number_kernels.h"
#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

constexpr uint8_t kMaxExponent = 22;  // The last power of ten that a double holds exactly.
constexpr size_t kValuesSampled = 64;
constexpr double kBitsPerDigit = 3.33;

Type digits_type() { return {.id = TypeId::Int64}; }

double power_of_ten(uint8_t exponent) {
  double power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

// Finds the digits of up to a page of values, and calls `inexact(i)` where they give another value.
template <typename Inexact>
void find_digits(size_t width, uint8_t exponent, const uint8_t* values, size_t count,
                 int64_t* digits, Inexact inexact) {
  const double divisor = power_of_ten(exponent);
  Buffer quotients(count * width);
  number_kernels().to_digits(width, divisor, values, count, digits);
  number_kernels().from_digits(width, divisor, digits, count, quotients.data());
  if (std::memcmp(values, quotients.data(), count * width) == 0) return;
  for (size_t i = 0, at = 0; i < count; ++i, at += width) {
    const uint64_t difference = load<uint64_t>(values + at) ^ load<uint64_t>(quotients.data() + at);
    if ((difference & first_bytes_mask(width)) != 0) inexact(i);
  }
}

std::optional<uint8_t> choose_exponent(size_t width, const Column& column) {
  const size_t count = std::min(kValuesSampled, column.length);
  Buffer sample;
  for (size_t i = 0; i < count; ++i) {
    sample.append(column.values.data() + i * column.length / count * width, width);
  }
  const double repair_bits = 12.0 * static_cast<double>(width);
  std::optional<uint8_t> best;
  double best_bits = 6.0 * static_cast<double>(width);  // Beyond that, a frame does as well.
  for (uint8_t exponent = 0; exponent <= kMaxExponent; ++exponent) {
    double bits = kBitsPerDigit * exponent;
    if (bits >= best_bits) break;
    std::array<int64_t, kValuesSampled> digits{};
    find_digits(width, exponent, sample.data(), count, digits.data(),
                [&](size_t) { bits += repair_bits / static_cast<double>(count); });
    if (bits < best_bits) {
      best = exponent;
      best_bits = bits;
    }
  }
  return best;
}

class AlpEncoder final : public Encoder {
 public:
  AlpEncoder(size_t width, uint8_t exponent, const Column& column)
      : width_(width), exponent_(exponent), column_(column) {
    digits_.length = column.length;
    digits_.values.resize(column.length * sizeof(int64_t));
    auto* digits = digits_.values.as<int64_t>();
    for (size_t first = 0; first < column.length; first += kMaxPageRows) {
      // Digits that are repaired anyway repeat a neighbour, so that they pack well.
      find_digits(width, exponent, column.values.data() + first * width,
                  std::min(kMaxPageRows, column.length - first), digits + first, [&](size_t i) {
                    digits[first + i] = first + i == 0 ? 0 : digits[first + i - 1];
                    all_exact_ = false;
                  });
    }
    digits_encoder_ = encode_frame(digits_type(), digits_);
  }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Alp);
    out.push(exponent_);
    digits_encoder_->write_header(out);
  }

  void write_page(size_t first, size_t count, Buffer& out) override {
    digits_encoder_->write_page(first, count, out);
    if (all_exact_) return out.push(uint8_t{0});
    Buffer quotients(count * width_);
    number_kernels().from_digits(width_, power_of_ten(exponent_),
                                 digits_.values.as<int64_t>() + first, count, quotients.data());
    const size_t words = width_ / sizeof(uint32_t);
    const uint32_t* values = column_.values.as<uint32_t>() + first * words;
    const bool repaired = std::memcmp(values, quotients.data(), quotients.size()) != 0;
    out.push(static_cast<uint8_t>(repaired));
    for (size_t word = 0; repaired && word < words; ++word) {
      PageLane repairs;
      for (size_t i = 0, at = word; i < count; ++i, at += words) {
        repairs[i] = values[at] ^ quotients.as<uint32_t>()[at];
      }
      repair_lanes_[word].write(repairs.data(), count, out);
    }
  }

 private:
  size_t width_;
  uint8_t exponent_;
  const Column& column_;
  Column digits_;
  bool all_exact_ = true;
  std::unique_ptr<Encoder> digits_encoder_;
  std::array<LaneWriter, 2> repair_lanes_;
};

// Appends the quotients of `digits`. If they are `repaired`, `read(word, lane)` gives the repairs.
template <typename Read>
void append_quotients(size_t width, double divisor, const Column& digits, bool repaired,
                      Column& out, Read read) {
  const size_t count = digits.length;
  uint8_t* values = out.values.extend(count * width);
  out.length += count;
  number_kernels().from_digits(width, divisor, digits.values.as<int64_t>(), count, values);
  const size_t words = repaired ? width / sizeof(uint32_t) : 0;
  for (size_t word = 0; word < words; ++word) {
    PageLane repairs;
    read(word, repairs.data());
    uint32_t* value_words = reinterpret_cast<uint32_t*>(values) + word;
    for (size_t i = 0; i < count; ++i) value_words[i * words] ^= repairs[i];
  }
}

class AlpIndex final : public PageIndex {
 public:
  AlpIndex(size_t width, double divisor, const Decoder& digits, ByteReader& page, size_t rows)
      : width_(width), divisor_(divisor), digits_(digits.index(page, rows)) {
    if (page.read<uint8_t>() == 0) return;
    while (repairs_.size() < width / sizeof(uint32_t)) repairs_.emplace_back(page, rows);
  }

  void read(size_t first, size_t count, Column& out) const override {
    Column digits;
    digits_->read(first, count, digits);
    append_quotients(width_, divisor_, digits, !repairs_.empty(), out,
                     [&](size_t word, uint32_t* lane) { repairs_[word].read(first, count, lane); });
  }

  void prefetch(size_t row) const override { digits_->prefetch(row); }

 private:
  size_t width_;
  double divisor_;
  std::unique_ptr<PageIndex> digits_;
  std::vector<LaneIndex> repairs_;
};

class AlpDecoder final : public Decoder {
 public:
  AlpDecoder(size_t width, uint8_t exponent, std::unique_ptr<Decoder> digits)
      : width_(width), divisor_(power_of_ten(exponent)), digits_(std::move(digits)) {}

  std::string name() const override { return "alp"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    Column digits;
    digits_->decode(page, wanted, digits);
    append_quotients(width_, divisor_, digits, page.read<uint8_t>() != 0, out,
                     [&](size_t, uint32_t* lane) { read_lane(page, wanted, lane); });
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<AlpIndex>(width_, divisor_, *digits_, page, rows);
  }

 private:
  size_t width_;
  double divisor_;
  std::unique_ptr<Decoder> digits_;
};

}  // namespace

bool alp_stores(const Type& type) { return type.id == TypeId::Float || type.id == TypeId::Double; }

std::unique_ptr<Encoder> encode_alp(const Type& type, const Column& column) {
  const std::optional<uint8_t> exponent = choose_exponent(type.width(), column);
  return exponent ? std::make_unique<AlpEncoder>(type.width(), *exponent, column) : nullptr;
}

std::unique_ptr<Decoder> read_alp(const Type& type, HeaderReader header) {
  const auto exponent = header.bytes.read<uint8_t>();
  require(exponent <= kMaxExponent, "its decimal exponent is too large");
  return std::make_unique<AlpDecoder>(type.width(), exponent, read_decoder(digits_type(), header));
}

}  // namespace zebra
