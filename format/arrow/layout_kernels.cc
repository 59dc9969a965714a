#include "format/arrow/layout_kernels.h"

#include <algorithm>
#include <array>

#include "format/base/bytes.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

// A value fits in its first word if each other word is all zeros or all ones, as that one's sign.
template <typename Word, size_t kWords>
bool keep_first_words(const uint8_t* __restrict from, size_t count, uint8_t* __restrict to) {
  Word lost = 0;
  for (size_t i = 0; i < count; ++i) {
    const auto word = [&](size_t n) { return load<Word>(from + (i * kWords + n) * sizeof(Word)); };
    for (size_t n = 1; n < kWords; ++n) lost |= word(n) + (word(0) >> (8 * sizeof(Word) - 1));
    store(to + i * sizeof(Word), word(0));
  }
  return lost == 0;
}

// A view is a u32 length, and then the text, padded with zeros; or else its first four bytes, the
// number of its buffer, and its offset there.
using View [[gnu::vector_size(kViewBytes)]] = uint32_t;
constexpr uint32_t kLongestInView = 12;

// By length, the bytes of a view that hold text. The last is for all that are too long.
constexpr auto kTextMasks = [] {
  std::array<std::array<uint8_t, kViewBytes>, kLongestInView + 2> masks{};
  for (size_t length = 0; length < masks.size(); ++length) {
    std::fill_n(masks[length].begin() + 4, length > kLongestInView ? 4 : length, 0xFF);
  }
  return masks;
}();

template <bool kAnyOutside>
void write_views(const uint32_t* offsets, const uint8_t* text, size_t count, uint8_t* view) {
  for (size_t row = 0; row < count; ++row, view += kViewBytes) {
    const uint32_t start = offsets[row];
    const uint32_t length = offsets[row + 1] - start;
    const auto& mask = kTextMasks[kAnyOutside ? std::min(length, kLongestInView + 1) : length];
    const View moved = __builtin_shufflevector(load<View>(text + start), View{}, 4, 0, 1, 2);
    prefetch_output(view);
    store(view, (moved & load<View>(mask.data())) | View{length});
    // Without a branch: an offset that is not wanted goes where the next view overwrites it.
    if (kAnyOutside) store(view + kViewBytes - 4 * size_t{length > kLongestInView}, start);
  }
}

}  // namespace

bool narrow_integers(const uint8_t* from, size_t width, size_t count, uint8_t* to,
                     size_t new_width) {
  if (new_width == 8) return keep_first_words<uint64_t, 2>(from, count, to);
  return width == 8 ? keep_first_words<uint32_t, 2>(from, count, to)
                    : keep_first_words<uint32_t, 4>(from, count, to);
}

bool write_views(const Column& text, uint8_t* views) {
  const bool any_outside = length_extremes(text).max > kLongestInView;
  (any_outside ? write_views<true> : write_views<false>)(text_offsets(text), text.values.data(),
                                                         text.length, views);
  return any_outside;
}

}  // namespace zebra
