#include "format/encoding/frame.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "format/encoding/codebook.h"
#include "format/encoding/lane_split.h"
#include "format/encoding/number_kernels.h"

namespace zebra {
namespace {

constexpr size_t kValuesSampledForStep = 32;

class FrameCodebook final : public Codebook {
 public:
  FrameCodebook(const Type& type, const Frame& frame) : ranking_(type), frame_(frame) {}

  std::string name() const override { return frame_.max_offset == 0 ? "constant" : "frame"; }

  uint32_t max_code() const override { return static_cast<uint32_t>(frame_.max_offset); }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Frame);
    out.push(frame_);
  }

  void expand(const uint32_t* codes, size_t count, Column& out) const override {
    number_kernels().from_offsets(ranking_, frame_, codes, nullptr, count,
                                  out.values.extend(count * ranking_.width));
    out.length += count;
  }

  std::vector<CodeRange> passing(const ValueTest& test) const override {
    const Int128 step = frame_.step;
    const Int128 first = ranking_.ordinal(frame_.base);
    const Int128 last = first + max_code() * step;
    std::vector<CodeRange> codes;
    for (const OrdinalRange& range : std::get<InOrdinalRanges>(test).ranges) {
      if (range.high < first || range.low > last) continue;
      const Int128 low = (std::max(range.low, first) - first + step - 1) / step;
      const Int128 high = (std::min(range.high, last) - first) / step;
      if (low <= high) codes.push_back({static_cast<uint32_t>(low), static_cast<uint32_t>(high)});
    }
    return codes;
  }

 private:
  Ranking ranking_;
  Frame frame_;
};

class WideFrame final : public LaneSplit {
 public:
  WideFrame(const Type& type, const Frame& frame)
      : LaneSplit(type.width(), 2), ranking_(type), frame_(frame) {}

  std::string name() const override { return "frame"; }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::WideFrame);
    out.push(frame_);
  }

  void split(const uint8_t* values, size_t count, PageLane* lanes) const override {
    try_split(values, count, lanes);
  }

  void join(const PageLane* lanes, size_t count, uint8_t* values) const override {
    number_kernels().from_offsets(ranking_, frame_, lanes[0].data(), lanes[1].data(), count,
                                  values);
  }

  // Whether no value lies between two steps.
  bool fits(const Column& column) const {
    std::array<PageLane, 2> lanes;
    for (size_t first = 0; first < column.length && frame_.step != 1; first += kMaxPageRows) {
      const size_t count = std::min(kMaxPageRows, column.length - first);
      if (!try_split(column.values.data() + first * width(), count, lanes.data())) return false;
    }
    return true;
  }

 private:
  bool try_split(const uint8_t* values, size_t count, PageLane* lanes) const {
    return number_kernels().to_offsets(ranking_, frame_, values, count, lanes[0].data(),
                                       lanes[1].data());
  }

  Ranking ranking_;
  Frame frame_;
};

// The frame with the longest step that fits every `stride`th value, and both extremes.
Frame fit_frame(const Type& type, const Column& column, Extremes<int64_t> ranks, size_t stride) {
  const Int128 first = Ranking(type).ordinal(ranks.min);
  const uint64_t span = static_cast<uint64_t>(ranks.max) - static_cast<uint64_t>(ranks.min);
  if (span == 0) return {.base = ranks.min};
  uint64_t step = span;
  for (size_t row = 0; row < column.length && step != 1; row += stride) {
    const auto distance = static_cast<uint64_t>(ordinal_at(type, column, row) - first);
    if (distance % step != 0) step = std::gcd(step, distance);
  }
  return {.base = ranks.min, .step = step, .max_offset = span / step};
}

// Null if a value lies between two steps.
std::unique_ptr<Encoder> encode_in(const Frame& frame, const Type& type, const Column& column) {
  if (frame.max_offset > UINT32_MAX) {
    auto wide = std::make_unique<WideFrame>(type, frame);
    return wide->fits(column) ? encode_split(std::move(wide), column) : nullptr;
  }
  Buffer codes(column.length * sizeof(uint32_t));
  if (!number_kernels().to_offsets(Ranking(type), frame, column.values.data(), column.length,
                                   codes.as<uint32_t>(), nullptr)) {
    return nullptr;
  }
  return std::make_unique<CodedEncoder>(std::make_unique<FrameCodebook>(type, frame),
                                        std::move(codes));
}

}  // namespace

std::unique_ptr<Encoder> encode_frame(const Type& type, const Column& column) {
  const auto ranks =
      number_kernels().rank_extremes(Ranking(type), column.values.data(), column.length);
  if (type.width() > 8 && (ranks.min == INT64_MIN || ranks.max == INT64_MAX)) return nullptr;
  const size_t stride = (column.length / kValuesSampledForStep) | 1;
  auto encoder = encode_in(fit_frame(type, column, ranks, stride), type, column);
  return encoder ? std::move(encoder) : encode_in(fit_frame(type, column, ranks, 1), type, column);
}

std::unique_ptr<Decoder> read_frame(const Type& type, HeaderReader header) {
  const auto frame = header.bytes.read<Frame>();
  require(frame.step != 0 && frame.max_offset <= UINT32_MAX, "its frame is invalid");
  return std::make_unique<FrameCodebook>(type, frame);
}

std::unique_ptr<Decoder> read_wide_frame(const Type& type, HeaderReader header) {
  return std::make_unique<WideFrame>(type, header.bytes.read<Frame>());
}

}  // namespace zebra
