#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "zebra/buffer.h"

namespace zebra {

// A general-purpose compressor, applied to a page after its encoding. The numbers are stored.
// Auto is a group's wish and never a page's codec: it lets the writer decide for each chunk.
enum class Codec : uint8_t { None, Snappy, Lz4, Zstd, Gzip, Auto };

// Auto compresses with this codec, and only what it shrinks to this share or less: it is several
// times slower than any encoding.
constexpr Codec kAutomaticCodec = Codec::Zstd;
constexpr double kAutomaticShare = 0.67;

// The names of `COMPRESS BY`, in lower case.
std::string_view codec_name(Codec codec);

// Appends the compressed form of `input` to `out`. Neither this nor `decompress` takes None or
// Auto.
void compress(Codec codec, std::span<const uint8_t> input, Buffer& out);

// Returns false unless `input` is well formed and fills `out` exactly.
bool decompress(Codec codec, std::span<const uint8_t> input, std::span<uint8_t> out);

}  // namespace zebra
