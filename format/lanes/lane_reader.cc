#include "format/lanes/lane_reader.h"

#include <algorithm>

#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_format.h"

namespace zebra {
namespace {

void apply_patches(const VectorHeader& header, Bytes patches, size_t count, uint32_t* out) {
  const size_t size = header.patch_bytes;
  require(size >= kMinPatchBytes && size <= kMaxPatchBytes && patches.size() % size == 0,
          "a vector's patches have the wrong size");
  const size_t unused_bits = 64 - 8 * size;
  const unsigned width = header.width;
  for (size_t at = 0; at < patches.size(); at += size) {
    const int64_t patch = load<int64_t>(patches.data() + at) << unused_bits >> unused_bits;
    const size_t position = static_cast<size_t>(patch) % kVectorSize;
    require(position < count, "a patch lies outside its vector");
    out[position] += static_cast<uint32_t>(patch >> kPatchPositionBits << width);
  }
}

void read_vector(ByteReader& from, size_t count, VectorKind last_kind, uint32_t* out) {
  const LaneKernels& kernels = lane_kernels();
  const auto header = from.read<VectorHeader>();
  require(header.kind <= last_kind && header.width <= 32, "a vector's header is invalid");
  ByteReader body(from.take(header.size));
  if (header.kind == VectorKind::Packed) {
    const Bytes packed = body.take(packed_bytes(count, header.width));
    kernels.unpack(packed.data(), count, header.base, header.width, out);
    if (!body.rest().empty()) apply_patches(header, body.rest(), count, out);
  } else if (header.kind == VectorKind::Delta) {
    read_vector(body, count, VectorKind::Packed, out);
    kernels.running_sums(out, count, header.base, out);
  } else {
    const size_t runs = header.base;
    require(runs <= count, "a vector has more runs than values");
    Vector values;
    Vector lengths;
    read_vector(body, runs, VectorKind::Delta, values.data());
    read_vector(body, runs, VectorKind::Packed, lengths.data());
    require(kernels.sum(lengths.data(), runs) == count, "a vector's runs do not add up");
    kernels.repeat(values.data(), lengths.data(), runs, out);
  }
}

}  // namespace

void read_lane(ByteReader& page, const Selection& wanted, uint32_t* out) {
  for (size_t first = 0; first < wanted.rows; first += kVectorSize) {
    const Selection part = wanted.part(first, std::min(kVectorSize, wanted.rows - first));
    if (part.count == 0) {
      page.take(page.read<VectorHeader>().size);
    } else if (part.is_all()) {
      read_vector(page, part.rows, VectorKind::Runs, out);
    } else {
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
