#include "format/encoding/codebook.h"

#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"

namespace zebra {
namespace {

class CodesIndex final : public PageIndex {
 public:
  CodesIndex(const Codebook& codebook, ByteReader& page, size_t rows)
      : codebook_(codebook), codes_(page, rows) {}

  void read(size_t first, size_t count, Column& out) const override {
    PageLane codes;
    codes_.read(first, count, codes.data());
    codebook_.expand(codes.data(), count, out);
  }

  void prefetch(size_t row) const override { codes_.prefetch(row); }

 private:
  const Codebook& codebook_;
  LaneIndex codes_;
};

}  // namespace

std::unique_ptr<PageIndex> Codebook::index(ByteReader& page, size_t rows) const {
  return std::make_unique<CodesIndex>(*this, page, rows);
}

void Codebook::decode(ByteReader& page, const Selection& wanted, Column& out) const {
  PageLane codes;
  read_lane(page, wanted, codes.data());
  expand(codes.data(), wanted.count, out);
}

}  // namespace zebra
