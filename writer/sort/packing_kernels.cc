#include "writer/sort/packing_kernels.h"

#include <array>
#include <bit>

namespace zebra {
namespace {

void pack_bytes(const Buffer& buffer, Buffer& out) {
  out.push<uint64_t>(buffer.size());
  out.append(buffer.data(), buffer.size());
}

void unpack_bytes(ByteReader& in, Buffer& buffer) {
  const Bytes bytes = in.take(in.read<uint64_t>());
  if (!bytes.empty()) buffer.append(bytes.data(), bytes.size());
}

template <typename Function>
void with_unsigned(size_t width, Function function) {
  if (width == 1) return function(uint8_t{});
  if (width == 2) return function(uint16_t{});
  if (width == 4) return function(uint32_t{});
  function(uint64_t{});
}

// Values of `kWords` words each. If they differ only in the low bytes of their first word, the rest
// is kept once.
template <typename Word, size_t kWords>
struct Narrowing {
  static constexpr size_t kWidth = sizeof(Word) * kWords;

  static void pack(const Buffer& buffer, size_t count, Buffer& out) {
    const Word* words = buffer.as<Word>();
    std::array<Word, kWords> differing{};
    for (size_t i = 0; i < count; ++i) {
      for (size_t word = 0; word < kWords; ++word) {
        differing[word] |= words[i * kWords + word] ^ words[word];
      }
    }
    const size_t width = kWords > 1 && differing.back() != 0
                             ? kWidth
                             : std::bit_ceil(ceil_div(std::bit_width(differing[0]), 8));
    out.push(static_cast<uint8_t>(width));
    if (width == kWidth) return pack_bytes(buffer, out);
    out.append(words, kWidth);
    with_unsigned(width, [&]<typename Narrow>(Narrow) {
      cut<Narrow>(words, count, out.extend(count * width));
    });
  }

  static void unpack(ByteReader& in, size_t count, Buffer& buffer) {
    const size_t width = in.read<uint8_t>();
    if (width == kWidth) return unpack_bytes(in, buffer);
    const auto first = in.read<std::array<Word, kWords>>();
    buffer.resize(count * kWidth);
    with_unsigned(width, [&]<typename Narrow>(Narrow) {
      widen<Narrow>(in.take(count * width).data(), count, first, buffer.as<Word>());
    });
  }

 private:
  template <typename Narrow>
  static void cut(const Word* __restrict words, size_t count, uint8_t* __restrict to) {
    for (size_t i = 0; i < count; ++i) {
      store(to + i * sizeof(Narrow), static_cast<Narrow>(words[i * kWords]));
    }
  }

  template <typename Narrow>
  static void widen(const uint8_t* __restrict from, size_t count, std::array<Word, kWords> first,
                    Word* __restrict words) {
    const Word high = first[0] ^ static_cast<Narrow>(first[0]);
    for (size_t i = 0; i < count; ++i) {
      words[i * kWords] = high | static_cast<Word>(load<Narrow>(from + i * sizeof(Narrow)));
      if constexpr (kWords > 1) words[i * kWords + 1] = first[1];
    }
  }
};

using Offsets = Narrowing<uint32_t, 1>;

// Calls `function` with the Narrowing for values of `width` bytes. Returns false if there is none.
template <typename Function>
bool with_narrowing(size_t width, Function function) {
  if (width == 4) function(Narrowing<uint32_t, 1>());
  if (width == 8) function(Narrowing<uint64_t, 1>());
  if (width == 16) function(Narrowing<uint64_t, 2>());
  return width == 4 || width == 8 || width == 16;
}

}  // namespace

void pack_column(const Type& type, const Column& column, Buffer& out) {
  out.push<uint64_t>(column.null_count);
  pack_bytes(column.validity, out);
  if (type.has_offsets()) Offsets::pack(column.offsets, column.length + 1, out);
  const auto narrow = [&](auto narrowing) { narrowing.pack(column.values, column.length, out); };
  if (!with_narrowing(type.width(), narrow)) pack_bytes(column.values, out);
}

Column unpack_column(const Type& type, size_t rows, ByteReader& in) {
  Column column{.length = rows, .null_count = in.read<uint64_t>()};
  unpack_bytes(in, column.validity);
  if (type.has_offsets()) Offsets::unpack(in, rows + 1, column.offsets);
  const auto widen = [&](auto narrowing) { narrowing.unpack(in, rows, column.values); };
  if (!with_narrowing(type.width(), widen)) unpack_bytes(in, column.values);
  return column;
}

}  // namespace zebra
