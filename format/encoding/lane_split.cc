#include "format/encoding/lane_split.h"

#include <array>
#include <vector>

#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

using Lanes = std::array<PageLane, LaneSplit::kMostLanes>;

void append_joined(const LaneSplit& split, const Lanes& lanes, size_t count, Column& out) {
  split.join(lanes.data(), count, out.values.extend(count * split.width()));
  out.length += count;
}

class SplitEncoder final : public Encoder {
 public:
  SplitEncoder(std::unique_ptr<const LaneSplit> split, const Column& column)
      : split_(std::move(split)), column_(column) {}

  void write_header(Buffer& out) const override { split_->write_header(out); }

  void write_page(size_t first, size_t count, Buffer& out) override {
    Lanes lanes;
    split_->split(column_.values.data() + first * split_->width(), count, lanes.data());
    for (size_t i = 0; i < split_->num_lanes(); ++i) writers_[i].write(lanes[i].data(), count, out);
  }

 private:
  std::unique_ptr<const LaneSplit> split_;
  const Column& column_;
  std::array<LaneWriter, LaneSplit::kMostLanes> writers_;
};

class SplitIndex final : public PageIndex {
 public:
  SplitIndex(const LaneSplit& split, ByteReader& page, size_t rows) : split_(split) {
    lanes_.reserve(split.num_lanes());
    while (lanes_.size() < split.num_lanes()) lanes_.emplace_back(page, rows);
  }

  void read(size_t first, size_t count, Column& out) const override {
    Lanes lanes;
    for (size_t i = 0; i < lanes_.size(); ++i) lanes_[i].read(first, count, lanes[i].data());
    append_joined(split_, lanes, count, out);
  }

  void prefetch(size_t row) const override {
    for (const LaneIndex& lane : lanes_) lane.prefetch(row);
  }

 private:
  const LaneSplit& split_;
  std::vector<LaneIndex> lanes_;
};

}  // namespace

void LaneSplit::decode(ByteReader& page, const Selection& wanted, Column& out) const {
  Lanes lanes;
  for (size_t i = 0; i < num_lanes_; ++i) read_lane(page, wanted, lanes[i].data());
  append_joined(*this, lanes, wanted.count, out);
}

std::unique_ptr<PageIndex> LaneSplit::index(ByteReader& page, size_t rows) const {
  return std::make_unique<SplitIndex>(*this, page, rows);
}

std::unique_ptr<Encoder> encode_split(std::unique_ptr<const LaneSplit> split,
                                      const Column& column) {
  return std::make_unique<SplitEncoder>(std::move(split), column);
}

}  // namespace zebra
