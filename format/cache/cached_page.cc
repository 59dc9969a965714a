#include "format/cache/cached_page.h"

#include <algorithm>

#include "format/column/gap_kernels.h"
#include "format/file/page_validity.h"

namespace zebra {
namespace {

// A PageIndex takes about this much, and two bits a row.
constexpr size_t kPageIndexBytes = 512;

// Where some rows of a page that omits nulls have their values.
struct Gaps {
  Gaps(const uint8_t* validity, size_t first, size_t count)
      : first_value(count_bits(validity, first)) {
    copy_bits(validity, first, valid.data(), 0, count);
    values = count_bits(valid.data(), count);
  }

  PageBits valid{};
  size_t first_value;
  size_t values;
};

}  // namespace

std::unique_ptr<CachedPage> CachedPage::copy_of(Bytes content, const ChunkHead& head, size_t index,
                                                Cache& cache) {
  std::shared_ptr<uint8_t> place = cache.allocate(sizeof(CachedPage) + content.size());
  uint8_t* copy = place.get() + sizeof(CachedPage);
  std::copy_n(content.data(), content.size(), copy);
  std::unique_ptr<CachedPage> page(::new (place.get()) CachedPage);
  page->place_ = std::move(place);

  ByteReader bytes({copy, content.size()});
  const size_t rows = head.page_length(index);
  const size_t nulls = head.pages[index].null_count;
  if (nulls != 0) {
    page->validity_ = make_bits(rows, false);
    read_validity(bytes, rows, nulls, page->validity_.data());
  }
  page->has_gaps_ = head.omits_nulls && nulls != 0;
  const size_t values = page->has_gaps_ ? rows - nulls : rows;
  if (head.codebook != nullptr) {
    page->lane_ = LaneIndex(bytes, values);
  } else {
    page->values_ = head.decoder->index(bytes, values);
  }
  page->bytes_held_ = sizeof(CachedPage) + content.size() + 2 * Buffer::kSlack +
                      page->validity_.size() + (page->values_ ? kPageIndexBytes + rows / 4 : 0);
  return page;
}

void CachedPage::read_lane_with_gaps(size_t first, size_t count, uint32_t* out) const {
  const Gaps gaps(validity(), first, count);
  PageLane stored;
  lane_.read(gaps.first_value, gaps.values, stored.data());
  open_gaps(stored.data(), sizeof(uint32_t), gaps.valid.data(), count, out);
}

void CachedPage::read_values(size_t first, size_t count, size_t width, Column& out) const {
  if (!has_gaps_) return values_->read(first, count, out);
  const Gaps gaps(validity(), first, count);
  Column stored = {.values = Buffer(0)};
  if (gaps.values != 0) values_->read(gaps.first_value, gaps.values, stored);
  append_with_gaps(stored, width, gaps.valid.data(), count, out);
}

}  // namespace zebra
