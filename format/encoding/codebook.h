#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "format/encoding/encoding.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/lane_writer.h"
#include "format/predicate/condition.h"

namespace zebra {

// Both ends are included.
struct CodeRange {
  uint32_t low;
  uint32_t high;
};

// An encoding that gives each value one 32-bit *code*. A page is one lane of codes. Conditions run
// on them, and those of one column can predict those of another.
class Codebook : public Decoder {
 public:
  virtual uint32_t max_code() const = 0;

  virtual void write_header(Buffer& out) const = 0;

  // Appends the value of each code to `out`. Throws Malformed for a code that has none.
  virtual void expand(const uint32_t* codes, size_t count, Column& out) const = 0;

  // For a writer: of the codes of a page, at least one, those of the least and the greatest value.
  // The default is for codes in the order of their values.
  virtual Extremes<uint32_t> extremes(std::span<const uint32_t> codes) const {
    return lane_kernels().extremes(codes.data(), codes.size());
  }

  // The codes whose values pass `test`, which is not IsNull. They ascend.
  virtual std::vector<CodeRange> passing(const ValueTest& test) const = 0;

  void decode(ByteReader& page, const Selection& wanted, Column& out) const final;
  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const final;
};

class CodedEncoder final : public Encoder {
 public:
  CodedEncoder(std::shared_ptr<const Codebook> codebook, Buffer codes)
      : codebook_(std::move(codebook)), codes_(std::move(codes)) {}

  const std::shared_ptr<const Codebook>& codebook() const { return codebook_; }

  // Leaves the encoder with no pages to write.
  Buffer take_codes() { return std::move(codes_); }

  void write_header(Buffer& out) const override { codebook_->write_header(out); }

  void write_page(size_t first, size_t count, Buffer& out) override {
    lane_.write(codes_.as<uint32_t>() + first, count, out);
  }

 private:
  std::shared_ptr<const Codebook> codebook_;
  Buffer codes_;
  LaneWriter lane_;
};

}  // namespace zebra
