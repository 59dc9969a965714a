#include "format/file/page_validity.h"

#include "format/column/null_kernels.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/lane_reader.h"

namespace zebra {
namespace {

constexpr PageBits kNoNulls = [] {
  PageBits bits{};
  bits.bytes.fill(0xFF);
  return bits;
}();

}  // namespace

void read_validity(ByteReader& page, size_t rows, size_t null_count, uint8_t* bits) {
  std::memset(bits, null_count == 0 ? 0xFF : 0, bitmap_bytes(rows));
  if (null_count == 0 || null_count == rows) return;
  PageLane flags;
  read_lane(page, rows, flags.data());
  lane_kernels().mark_inside(flags.data(), rows, 1, 0, bits);
  require(count_bits(bits, rows) + null_count == rows, "its count of nulls is wrong");
}

PageValidity::PageValidity(ByteReader& page, size_t null_count, const Selection& wanted)
    : rows_wanted_(wanted.count), values_(wanted), valid_(kNoNulls.data()) {
  if (null_count == 0) return;
  read_validity(page, wanted.rows, null_count, bits_.data());
  valid_ = bits_.data();
  if (wanted.is_all()) {
    values_ = Selection::all(wanted.rows - null_count);
    return;
  }
  values_ = Selection::of(value_bits_.data(),
                          select_bits(wanted.bits, bits(), wanted.rows, value_bits_.data()));
  select_bits(bits(), wanted.bits, wanted.rows, bits_.data());
  if (wanted.listed != nullptr && values_.is_sparse()) {
    values_.list(listed_.data());
    values_.listed = listed_.data();
  }
}

}  // namespace zebra
