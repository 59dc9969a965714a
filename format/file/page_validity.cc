#include "format/file/page_validity.h"

#include "format/column/null_kernels.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/lane_reader.h"

namespace zebra {

void read_validity(ByteReader& page, size_t rows, size_t null_count, uint8_t* bits) {
  if (null_count == rows) return;
  if (null_count == 0) return fill_bits(bits, 0, rows, true);
  PageLane flags;
  read_lane(page, rows, flags.data());
  lane_kernels().mark_inside(flags.data(), rows, 1, 0, bits);
  require(count_bits(bits, rows) + null_count == rows, "its count of nulls is wrong");
}

PageValidity::PageValidity(ByteReader& page, size_t null_count, const Selection& wanted)
    : rows_wanted_(wanted.count), values_(wanted) {
  read_validity(page, wanted.rows, null_count, bits_.data());
  if (null_count == 0) return;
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
