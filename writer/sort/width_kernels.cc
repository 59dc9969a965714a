#include "writer/sort/width_kernels.h"

#include "zebra/schema.h"

namespace zebra {
namespace {

template <typename Function>
auto with_width(size_t width, Function function) {
  if (width == 1) return function(int8_t{});
  if (width == 2) return function(int16_t{});
  if (width == 4) return function(int32_t{});
  if (width == 8) return function(int64_t{});
  return function(Int128{});
}

template <typename From, typename To>
void convert(const From* __restrict from, size_t count, To* __restrict to) {
  // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t is a number here.
  for (size_t i = 0; i < count; ++i) to[i] = static_cast<To>(from[i]);
}

}  // namespace

size_t needed_width(const Buffer& values, size_t width) {
  return with_width(width, [&]<typename Integer>(Integer) {
    const auto* numbers = values.as<Integer>();
    Integer magnitudes = 0;
    for (size_t i = 0; i < values.size() / sizeof(Integer); ++i) {
      magnitudes |= numbers[i] ^ (numbers[i] >> (8 * sizeof(Integer) - 1));
    }
    size_t needed = 1;
    while (magnitudes >> (8 * needed - 1) != 0) needed *= 2;
    return needed;
  });
}

void append_with_width(const Buffer& values, size_t width, size_t new_width, Buffer& out) {
  const size_t count = values.size() / width;
  uint8_t* end = out.extend(count * new_width);
  with_width(width, [&]<typename From>(From) {
    with_width(new_width, [&]<typename To>(To) {
      convert(values.as<From>(), count, reinterpret_cast<To*>(end));
    });
  });
}

}  // namespace zebra
