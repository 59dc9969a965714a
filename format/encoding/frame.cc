#include "format/encoding/frame.h"

#include <algorithm>
#include <numeric>

#include "format/encoding/codebook.h"
#include "format/encoding/number_kernels.h"
#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"

namespace zebra {
namespace {

constexpr size_t kValuesSampledForStep = 32;

void append_offsets(const Ranking& ranking, const Frame& frame, const uint32_t* low,
                    const uint32_t* high, size_t count, Column& out) {
  number_kernels().from_offsets(ranking, frame, low, high, count,
                                out.values.extend(count * ranking.width));
  out.length += count;
}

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
    append_offsets(ranking_, frame_, codes, nullptr, count, out);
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

class WideFrameEncoder final : public Encoder {
 public:
  WideFrameEncoder(const Frame& frame, Buffer low, Buffer high)
      : frame_(frame), low_(std::move(low)), high_(std::move(high)) {}

  void write_header(Buffer& out) const override {
    out.push(EncodingId::WideFrame);
    out.push(frame_);
  }

  void write_page(size_t first, size_t count, Buffer& out) override {
    low_lane_.write(low_.as<uint32_t>() + first, count, out);
    high_lane_.write(high_.as<uint32_t>() + first, count, out);
  }

 private:
  Frame frame_;
  Buffer low_;
  Buffer high_;
  LaneWriter low_lane_;
  LaneWriter high_lane_;
};

class WideFrameIndex final : public PageIndex {
 public:
  WideFrameIndex(const Ranking& ranking, const Frame& frame, ByteReader& page, size_t rows)
      : ranking_(ranking), frame_(frame), low_(page, rows), high_(page, rows) {}

  void read(size_t first, size_t count, Column& out) const override {
    PageLane low;
    PageLane high;
    low_.read(first, count, low.data());
    high_.read(first, count, high.data());
    append_offsets(ranking_, frame_, low.data(), high.data(), count, out);
  }

  void prefetch(size_t row) const override {
    low_.prefetch(row);
    high_.prefetch(row);
  }

 private:
  const Ranking& ranking_;
  const Frame& frame_;
  LaneIndex low_;
  LaneIndex high_;
};

class WideFrameDecoder final : public Decoder {
 public:
  WideFrameDecoder(const Type& type, const Frame& frame) : ranking_(type), frame_(frame) {}

  std::string name() const override { return "frame"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    PageLane low;
    PageLane high;
    read_lane(page, wanted, low.data());
    read_lane(page, wanted, high.data());
    append_offsets(ranking_, frame_, low.data(), high.data(), wanted.count, out);
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<WideFrameIndex>(ranking_, frame_, page, rows);
  }

 private:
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
  const bool wide = frame.max_offset > UINT32_MAX;
  Buffer low(column.length * sizeof(uint32_t));
  Buffer high = wide ? Buffer(low.size()) : Buffer();
  if (!number_kernels().to_offsets(Ranking(type), frame, column.values.data(), column.length,
                                   low.as<uint32_t>(), high.as<uint32_t>())) {
    return nullptr;
  }
  if (wide) return std::make_unique<WideFrameEncoder>(frame, std::move(low), std::move(high));
  return std::make_unique<CodedEncoder>(std::make_unique<FrameCodebook>(type, frame),
                                        std::move(low));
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
  return std::make_unique<WideFrameDecoder>(type, header.bytes.read<Frame>());
}

}  // namespace zebra
