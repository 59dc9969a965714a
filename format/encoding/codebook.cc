#include "format/encoding/codebook.h"

#include "format/lanes/lane_reader.h"

namespace zebra {

void Codebook::decode(ByteReader& page, const Selection& wanted, Column& out) const {
  PageLane codes;
  read_lane(page, wanted, codes.data());
  expand(codes.data(), wanted.count, out);
}

}  // namespace zebra
