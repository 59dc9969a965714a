#include "format/lanes/lane_reader.h"

#include <algorithm>

#include "format/lanes/lane_kernels.h"
#include "format/lanes/patches.h"
#include "format/lanes/vector_reader.h"

namespace zebra {
namespace {

// Fetches the listed values one by one. Returns false, having read nothing, unless it is Packed.
bool pick_from_vector(ByteReader& from, const Selection& wanted, uint32_t* out) {
  const auto header = ByteReader(from).read<VectorHeader>();
  if (header.kind != VectorKind::Packed || header.width > 32) return false;
  ByteReader body(from.take(sizeof header + header.size).subspan(sizeof header));
  const uint8_t* packed = body.take(packed_bytes(wanted.rows, header.width)).data();
  for (size_t i = 0; i < wanted.count; ++i) {
    out[i] = packed_value(header, packed, wanted.listed[i] - wanted.origin);
  }
  apply_patches_at(header, body.rest(), wanted.rows, {wanted.listed, wanted.count}, wanted.origin,
                   out);
  return true;
}

}  // namespace

void read_lane(ByteReader& page, const Selection& wanted, uint32_t* out) {
  for (Selection rest = wanted; rest.rows != 0;) {
    const Selection part = rest.split_off(std::min(kVectorSize, rest.rows));
    if (part.count == 0) {
      page.take(page.read<VectorHeader>().size);
    } else if (part.is_all()) {
      read_vector(page, part.rows, VectorKind::Runs, out);
    } else if (part.listed == nullptr || !part.is_sparse() || !pick_from_vector(page, part, out)) {
      Vector values;
      read_vector(page, part.rows, VectorKind::Runs, values.data());
      lane_kernels().select(values.data(), part.rows, part.bits, out);
    }
    out += part.count;
  }
}

void require_lane(const ByteReader& page, uint64_t count) {
  require(count / kVectorSize <= page.rest().size() / sizeof(VectorHeader),
          "a lane is longer than its block");
}

}  // namespace zebra
