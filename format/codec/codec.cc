#include "format/codec/codec.h"

#include <libdeflate.h>
#include <lz4.h>
#include <snappy.h>
#include <zstd.h>

#include <array>
#include <memory>
#include <new>

#include "format/base/bytes.h"

namespace zebra {
namespace {

using Output = std::span<uint8_t>;

const char* chars(Bytes bytes) { return reinterpret_cast<const char*>(bytes.data()); }
char* chars(Output bytes) { return reinterpret_cast<char*>(bytes.data()); }

// Each `compress` is given room for its bound, so only a lack of memory can make it fail.
struct Compressor {
  size_t (*bound)(size_t size);
  size_t (*compress)(Bytes input, Output out);
  bool (*decompress)(Bytes input, Output out);
};

constexpr Compressor kSnappy = {
    snappy::MaxCompressedLength,
    [](Bytes input, Output out) {
      size_t size = 0;
      snappy::RawCompress(chars(input), input.size(), chars(out), &size);
      return size;
    },
    [](Bytes input, Output out) {
      size_t size = 0;
      return snappy::GetUncompressedLength(chars(input), input.size(), &size) &&
             size == out.size() && snappy::RawUncompress(chars(input), input.size(), chars(out));
    }};

constexpr Compressor kLz4 = {
    [](size_t size) { return static_cast<size_t>(LZ4_compressBound(static_cast<int>(size))); },
    [](Bytes input, Output out) {
      return static_cast<size_t>(LZ4_compress_default(
          chars(input), chars(out), static_cast<int>(input.size()), static_cast<int>(out.size())));
    },
    [](Bytes input, Output out) {
      const auto size = static_cast<int>(out.size());
      return size >= 0 && LZ4_decompress_safe(chars(input), chars(out),
                                              static_cast<int>(input.size()), size) == size;
    }};

constexpr Compressor kZstd = {
    ZSTD_compressBound,
    [](Bytes input, Output out) {
      constexpr int kLevel = 1;
      thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
          ZSTD_createCCtx(), ZSTD_freeCCtx);
      if (!context) throw std::bad_alloc();
      const size_t size = ZSTD_compressCCtx(context.get(), out.data(), out.size(), input.data(),
                                            input.size(), kLevel);
      if (ZSTD_isError(size) != 0) throw std::bad_alloc();
      return size;
    },
    [](Bytes input, Output out) {
      thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
          ZSTD_createDCtx(), ZSTD_freeDCtx);
      if (!context) throw std::bad_alloc();
      return ZSTD_decompressDCtx(context.get(), out.data(), out.size(), input.data(),
                                 input.size()) == out.size();
    }};

constexpr Compressor kGzip = {
    [](size_t size) { return libdeflate_zlib_compress_bound(nullptr, size); },
    [](Bytes input, Output out) {
      constexpr int kLevel = 6;
      thread_local const std::unique_ptr<libdeflate_compressor,
                                         decltype(&libdeflate_free_compressor)>
          context(libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
      if (!context) throw std::bad_alloc();
      return libdeflate_zlib_compress(context.get(), input.data(), input.size(), out.data(),
                                      out.size());
    },
    [](Bytes input, Output out) {
      thread_local const std::unique_ptr<libdeflate_decompressor,
                                         decltype(&libdeflate_free_decompressor)>
          context(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
      if (!context) throw std::bad_alloc();
      return libdeflate_zlib_decompress(context.get(), input.data(), input.size(), out.data(),
                                        out.size(), nullptr) == LIBDEFLATE_SUCCESS;
    }};

struct Entry {
  std::string_view name;
  const Compressor* compressor;
};

// In the order of `Codec`.
constexpr std::array<Entry, 6> kCodecs = {{{"none", nullptr},
                                           {"snappy", &kSnappy},
                                           {"lz4", &kLz4},
                                           {"zstd", &kZstd},
                                           {"gz", &kGzip},
                                           {"auto", nullptr}}};

const Entry& entry(Codec codec) { return kCodecs.at(static_cast<size_t>(codec)); }

}  // namespace

std::string_view codec_name(Codec codec) { return entry(codec).name; }

void compress(Codec codec, Bytes input, Buffer& out) {
  const Compressor& compressor = *entry(codec).compressor;
  const size_t start = out.size();
  const size_t bound = compressor.bound(input.size());
  const size_t size = compressor.compress(input, {out.extend(bound), bound});
  out.resize(start + size);
}

bool decompress(Codec codec, Bytes input, Output out) {
  return entry(codec).compressor->decompress(input, out);
}

}  // namespace zebra
