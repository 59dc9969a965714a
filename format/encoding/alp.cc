#include "format/encoding/alp.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "format/base/ordinal.h"
#include "format/base/search.h"
#include "format/encoding/codebook.h"
#include "format/encoding/float_kernels.h"
#include "format/encoding/frame.h"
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

struct Scale {
  // Appends the quotients of `digits`, and returns them.
  uint8_t* append(const Column& digits, Column& out) const {
    uint8_t* values = out.values.extend(digits.length * width);
    out.length += digits.length;
    float_kernels().from_digits(width, divisor, digits.values.as<int64_t>(), digits.length, values);
    return values;
  }

  void write_header(bool has_repairs, Buffer& out) const {
    out.push(EncodingId::Alp);
    out.push(exponent);
    out.push(static_cast<uint8_t>(has_repairs));
  }

  size_t width;
  uint8_t exponent;
  double divisor = power_of_ten(exponent);
};

// Finds the digits of up to a page of values, and calls `inexact(i)` where they give another value.
template <typename Inexact>
void find_digits(const Scale& scale, const uint8_t* values, size_t count, int64_t* digits,
                 Inexact inexact) {
  const auto [width, exponent, divisor] = scale;
  Buffer quotients(count * width);
  float_kernels().to_digits(width, divisor, values, count, digits);
  float_kernels().from_digits(width, divisor, digits, count, quotients.data());
  if (std::memcmp(values, quotients.data(), count * width) == 0) return;
  for (size_t i = 0, at = 0; i < count; ++i, at += width) {
    const uint64_t difference = load<uint64_t>(values + at) ^ load<uint64_t>(quotients.data() + at);
    if ((difference & first_bytes_mask(width)) != 0) inexact(i);
  }
}

std::optional<Scale> choose_scale(size_t width, const Column& column) {
  const size_t count = std::min(kValuesSampled, column.length);
  Buffer sample;
  for (size_t i = 0; i < count; ++i) {
    sample.append(column.values.data() + i * column.length / count * width, width);
  }
  const double repair_bits = 12.0 * static_cast<double>(width);
  std::optional<Scale> best;
  double best_bits = 6.0 * static_cast<double>(width);  // Beyond that, their bits do as well.
  for (uint8_t exponent = 0; exponent <= kMaxExponent; ++exponent) {
    double bits = kBitsPerDigit * exponent;
    if (bits >= best_bits) break;
    std::array<int64_t, kValuesSampled> digits{};
    const Scale scale = {width, exponent};
    find_digits(scale, sample.data(), count, digits.data(),
                [&](size_t) { bits += repair_bits / static_cast<double>(count); });
    if (bits < best_bits) {
      best = scale;
      best_bits = bits;
    }
  }
  return best;
}

class AlpCodebook final : public Codebook {
 public:
  AlpCodebook(const Type& type, const Scale& scale, std::shared_ptr<const Codebook> digits)
      : type_(type), scale_(scale), digits_(std::move(digits)) {}

  std::string name() const override { return max_code() == 0 ? "constant" : "alp"; }

  uint32_t max_code() const override { return digits_->max_code(); }

  void write_header(Buffer& out) const override {
    scale_.write_header(false, out);
    digits_->write_header(out);
  }

  void expand(const uint32_t* codes, size_t count, Column& out) const override {
    // A vector at a time, so that the digits stay in the nearest cache.
    Column digits;
    for (size_t first = 0; first < count; first += kVectorSize) {
      digits.length = 0;
      digits.values.resize(0);
      digits_->expand(codes + first, std::min(kVectorSize, count - first), digits);
      scale_.append(digits, out);
    }
  }

  std::vector<CodeRange> passing(const ValueTest& test) const override {
    std::vector<CodeRange> codes;
    for (const auto [low, high] : std::get<InOrdinalRanges>(test).ranges) {
      const size_t first = codes_below(low);
      const size_t end = codes_below(std::min<Int128>(high, INT64_MAX) + 1);
      if (first < end)
        codes.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(end - 1)});
    }
    return codes;
  }

 private:
  size_t codes_below(Int128 ordinal) const {
    return first_not(0, size_t{max_code()} + 1, [&](size_t code) {
      const LaneArray<1> one = {{static_cast<uint32_t>(code)}};
      Column value;
      expand(one.data(), 1, value);
      return ordinal_at(type_, value, 0) < ordinal;
    });
  }

  Type type_;
  Scale scale_;
  std::shared_ptr<const Codebook> digits_;
};

class AlpEncoder final : public Encoder {
 public:
  AlpEncoder(const Scale& scale, const Column& column) : scale_(scale), column_(column) {
    digits_.length = column.length;
    digits_.values.resize(column.length * sizeof(int64_t));
    auto* digits = digits_.values.as<int64_t>();
    for (size_t first = 0; first < column.length; first += kMaxPageRows) {
      // Digits that are repaired anyway repeat a neighbour, so that they pack well.
      find_digits(scale, column.values.data() + first * scale.width,
                  std::min(kMaxPageRows, column.length - first), digits + first, [&](size_t i) {
                    digits[first + i] = first + i == 0 ? 0 : digits[first + i - 1];
                    has_repairs_ = true;
                  });
    }
    digits_encoder_ = encode_frame(digits_type(), digits_);
  }

  // Null unless the codes of the digits can stand for the values.
  CodedEncoder* exact_codes() const {
    return has_repairs_ ? nullptr : dynamic_cast<CodedEncoder*>(digits_encoder_.get());
  }

  void write_header(Buffer& out) const override {
    scale_.write_header(has_repairs_, out);
    digits_encoder_->write_header(out);
  }

  void write_page(size_t first, size_t count, Buffer& out) override {
    digits_encoder_->write_page(first, count, out);
    if (!has_repairs_) return;
    Buffer quotients(count * scale_.width);
    float_kernels().from_digits(scale_.width, scale_.divisor, digits_.values.as<int64_t>() + first,
                                count, quotients.data());
    const size_t words = scale_.width / sizeof(uint32_t);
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
  Scale scale_;
  const Column& column_;
  Column digits_;
  bool has_repairs_ = false;
  std::unique_ptr<Encoder> digits_encoder_;
  std::array<LaneWriter, 2> repair_lanes_;
};

// Appends the quotients of `digits`. If they are `repaired`, `read(word, lane)` gives the repairs.
template <typename Read>
void append_quotients(const Scale& scale, const Column& digits, bool repaired, Column& out,
                      Read read) {
  auto* values = reinterpret_cast<uint32_t*>(scale.append(digits, out));
  const size_t words = repaired ? scale.width / sizeof(uint32_t) : 0;
  for (size_t word = 0; word < words; ++word) {
    PageLane repairs;
    read(word, repairs.data());
    for (size_t i = 0; i < digits.length; ++i) values[i * words + word] ^= repairs[i];
  }
}

class AlpIndex final : public PageIndex {
 public:
  AlpIndex(const Scale& scale, bool has_repairs, const Decoder& digits, ByteReader& page,
           size_t rows)
      : scale_(scale), digits_(digits.index(page, rows)) {
    if (!has_repairs || page.read<uint8_t>() == 0) return;
    while (repairs_.size() < scale.width / sizeof(uint32_t)) repairs_.emplace_back(page, rows);
  }

  void read(size_t first, size_t count, Column& out) const override {
    Column digits;
    digits_->read(first, count, digits);
    append_quotients(scale_, digits, !repairs_.empty(), out,
                     [&](size_t word, uint32_t* lane) { repairs_[word].read(first, count, lane); });
  }

  void prefetch(size_t row) const override { digits_->prefetch(row); }

 private:
  Scale scale_;
  std::unique_ptr<PageIndex> digits_;
  std::vector<LaneIndex> repairs_;
};

class AlpDecoder final : public Decoder {
 public:
  AlpDecoder(const Scale& scale, bool has_repairs, std::shared_ptr<const Decoder> digits)
      : scale_(scale), has_repairs_(has_repairs), digits_(std::move(digits)) {}

  std::string name() const override { return "alp"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    Column digits;
    digits_->decode(page, wanted, digits);
    append_quotients(scale_, digits, has_repairs_ && page.read<uint8_t>() != 0, out,
                     [&](size_t, uint32_t* lane) { read_lane(page, wanted, lane); });
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<AlpIndex>(scale_, has_repairs_, *digits_, page, rows);
  }

 private:
  Scale scale_;
  bool has_repairs_;
  std::shared_ptr<const Decoder> digits_;
};

}  // namespace

bool alp_stores(const Type& type) { return type.id == TypeId::Float || type.id == TypeId::Double; }

std::unique_ptr<Encoder> encode_alp(const Type& type, const Column& column) {
  const std::optional<Scale> scale = choose_scale(type.width(), column);
  if (!scale) return nullptr;
  auto encoder = std::make_unique<AlpEncoder>(*scale, column);
  CodedEncoder* digits = encoder->exact_codes();
  if (digits == nullptr) return encoder;
  return std::make_unique<CodedEncoder>(
      std::make_unique<AlpCodebook>(type, *scale, digits->codebook()), digits->take_codes());
}

std::unique_ptr<Decoder> read_alp(const Type& type, HeaderReader header) {
  const auto exponent = header.bytes.read<uint8_t>();
  require(exponent <= kMaxExponent, "its decimal exponent is too large");
  const Scale scale = {type.width(), exponent};
  const bool has_repairs = header.bytes.read<uint8_t>() != 0;
  const std::shared_ptr<const Decoder> digits = read_decoder(digits_type(), header);
  if (auto codebook = std::dynamic_pointer_cast<const Codebook>(digits); codebook && !has_repairs) {
    return std::make_unique<AlpCodebook>(type, scale, std::move(codebook));
  }
  return std::make_unique<AlpDecoder>(scale, has_repairs, digits);
}

}  // namespace zebra
