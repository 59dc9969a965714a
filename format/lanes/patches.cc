#include "format/lanes/patches.h"

#include <algorithm>

#include "format/base/search.h"
#include "format/column/gap_kernels.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/vector_reader.h"

namespace zebra {
namespace {

class ListedPatches {
 public:
  ListedPatches(const VectorHeader& header, Bytes bytes)
      : bytes_(bytes.data()), patch_bytes_(header.patch_bytes), width_(header.width) {
    require(patch_bytes_ >= kMinPatchBytes && patch_bytes_ <= kMaxPatchBytes &&
                bytes.size() % patch_bytes_ == 0,
            "a vector's patches have the wrong size");
    size_ = bytes.size() / patch_bytes_;
  }

  void add(size_t first, size_t count, uint32_t* out) const {
    size_t i =
        first == 0 ? 0 : first_not(0, size_, [&](size_t at) { return position(at) < first; });
    for (; i < size_ && position(i) - first < count; ++i) out[position(i) - first] += amount(i);
  }

  void add_at(std::span<const uint32_t> positions, uint32_t origin, uint32_t* out) const {
    if (positions.size() == 1) return add(positions[0] - origin, 1, out);
    Vector amounts;
    for (const uint32_t wanted : positions) amounts[wanted - origin] = 0;
    for (size_t i = 0; i < size_; ++i) amounts[position(i)] = amount(i);
    for (const uint32_t wanted : positions) *out++ += amounts[wanted - origin];
  }

 private:
  size_t position(size_t i) const {
    return load<uint16_t>(bytes_ + i * patch_bytes_) % kVectorSize;
  }

  uint32_t amount(size_t i) const {
    const size_t unused_bits = 64 - 8 * patch_bytes_;
    const int64_t patch = load<int64_t>(bytes_ + i * patch_bytes_) << unused_bits >> unused_bits;
    return static_cast<uint32_t>(patch >> kPatchPositionBits << width_);
  }

  const uint8_t* bytes_;
  size_t patch_bytes_;
  size_t width_;
  size_t size_;
};

class MarkedPatches {
 public:
  MarkedPatches(const VectorHeader& header, Bytes bytes, size_t length) : width_(header.width) {
    ByteReader reader(bytes);
    marks_ = reader.take(bitmap_bytes(length)).data();
    high_ = take_vector(reader, count_bits(marks_, length), VectorKind::Packed);
    require(width_ < 32 && high_.header.size == packed_bytes(high_.length, high_.header.width),
            "a vector's patches have the wrong size");
  }

  void add(size_t first, size_t count, uint32_t* out) const {
    if (count <= kMostValuesPicked) {
      for (size_t i = 0, nth = count_bits(marks_, first); i < count; ++i) {
        if (get_bit(marks_, first + i)) out[i] += amount(nth++);
      }
      return;
    }
    Vector high;
    lane_kernels().unpack(high_.start, high_.length, high_.header.base, high_.header.width,
                          high.data());
    if (first == 0) return add_to_marked(high.data(), width_, marks_, count, out);
    std::array<uint8_t, kVectorSize / 8 + sizeof(uint64_t)> marks{};
    copy_bits(marks_, first, marks.data(), 0, count);
    add_to_marked(high.data() + count_bits(marks_, first), width_, marks.data(), count, out);
  }

  void add_at(std::span<const uint32_t> positions, uint32_t origin, uint32_t* out) const {
    for (const uint32_t wanted : positions) add(wanted - origin, 1, out++);
  }

 private:
  uint32_t amount(size_t nth) const {
    return packed_value(high_.header, high_.start, nth) << width_;
  }

  unsigned width_;
  const uint8_t* marks_;
  VectorBytes high_;
};

template <typename Apply>
void with_patches(const VectorHeader& header, Bytes bytes, size_t length, Apply apply) {
  if (bytes.empty()) return;
  header.patch_bytes == kMarkedPatches ? apply(MarkedPatches(header, bytes, length))
                                       : apply(ListedPatches(header, bytes));
}

}  // namespace

void apply_patches(const VectorHeader& header, Bytes bytes, size_t length, size_t first,
                   size_t count, uint32_t* out) {
  with_patches(header, bytes, length, [&](const auto& patches) { patches.add(first, count, out); });
}

void apply_patches_at(const VectorHeader& header, Bytes bytes, size_t length,
                      std::span<const uint32_t> positions, uint32_t origin, uint32_t* out) {
  with_patches(header, bytes, length,
               [&](const auto& patches) { patches.add_at(positions, origin, out); });
}

}  // namespace zebra
