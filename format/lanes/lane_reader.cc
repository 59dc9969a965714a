#include "format/lanes/lane_reader.h"

#include <algorithm>

#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_format.h"

namespace zebra {
namespace {

// Calls `apply(position, amount to add)` for each.
template <typename Apply>
void for_each_patch(const VectorHeader& header, Bytes patches, size_t count, Apply apply) {
  if (patches.empty()) return;
  const size_t size = header.patch_bytes;
  require(size >= kMinPatchBytes && size <= kMaxPatchBytes && patches.size() % size == 0,
          "a vector's patches have the wrong size");
  const size_t unused_bits = 64 - 8 * size;
  const unsigned width = header.width;
  for (size_t at = 0; at < patches.size(); at += size) {
    const int64_t patch = load<int64_t>(patches.data() + at) << unused_bits >> unused_bits;
    const size_t position = static_cast<size_t>(patch) % kVectorSize;
    require(position < count, "a patch lies outside its vector");
    apply(position, static_cast<uint32_t>(patch >> kPatchPositionBits << width));
  }
}

// Fetches the listed values one by one. Returns false, having read nothing, unless it is Packed.
bool pick_from_vector(ByteReader& from, const Selection& wanted, uint32_t* out) {
  const auto header = ByteReader(from).read<VectorHeader>();
  if (header.kind != VectorKind::Packed || header.width > 32) return false;
  ByteReader body(from.take(sizeof header + header.size).subspan(sizeof header));
  const size_t width = header.width;
  const uint8_t* packed = body.take(packed_bytes(wanted.rows, header.width)).data();
  constexpr size_t kRowBytes = kPackedColumns * sizeof(uint32_t);
  for (size_t i = 0; i < wanted.count; ++i) {
    const size_t position = wanted.listed[i] - wanted.origin;
    const size_t bit = position / kPackedColumns * width;
    const uint8_t* word =
        packed + bit / 32 * kRowBytes + position % kPackedColumns * sizeof(uint32_t);
    const uint64_t words = load<uint32_t>(word) | uint64_t{load<uint32_t>(word + kRowBytes)} << 32;
    out[i] = header.base + static_cast<uint32_t>(words >> bit % 32 & low_bits(width));
  }
  for_each_patch(header, body.rest(), wanted.rows, [&](size_t position, uint32_t amount) {
    if (get_bit(wanted.bits, position)) out[count_bits(wanted.bits, position)] += amount;
  });
  return true;
}

void read_vector(ByteReader& from, size_t count, VectorKind last_kind, uint32_t* out) {
  const LaneKernels& kernels = lane_kernels();
  const auto header = from.read<VectorHeader>();
  require(header.kind <= last_kind && header.width <= 32, "a vector's header is invalid");
  ByteReader body(from.take(header.size));
  if (header.kind == VectorKind::Packed) {
    const Bytes packed = body.take(packed_bytes(count, header.width));
    kernels.unpack(packed.data(), count, header.base, header.width, out);
    for_each_patch(header, body.rest(), count,
                   [out](size_t position, uint32_t amount) { out[position] += amount; });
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
