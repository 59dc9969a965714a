#include "format/file/chunk_head.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace zebra {
namespace {

// No encoding makes its values much larger, so a forged size need not be believed.
void check_compression(Codec codec, size_t uncompressed_size, const ChunkEntry& entry) {
  if (codec >= Codec::Auto) throw UnknownFeature(fmt::format("codec {}", static_cast<int>(codec)));
  require(uncompressed_size <= 4 * size_t{entry.decoded_size} + (size_t{1} << 20),
          "a part of it is larger than all of its values");
}

}  // namespace

ChunkHead::ChunkHead(const FileReader& file, const ChunkEntry& entry, const Type& type)
    : length(entry.length) {
  const Buffer block = file.read_block(entry.offset + entry.pages_size, entry.head_size);
  ByteReader bytes(block.bytes());
  page_rows = bytes.read<uint16_t>();
  require(std::has_single_bit(page_rows) && page_rows >= kMinPageRows && page_rows <= kMaxPageRows,
          "its pages have an invalid number of rows");
  pages.resize(ceil_div(length, page_rows));
  page_offsets.reserve(pages.size() + 1);
  page_offsets.push_back(entry.offset);
  size_t null_count = 0;
  for (size_t i = 0; i < pages.size(); ++i) {
    const PageEntry& page = pages[i] = bytes.read<PageEntry>();
    check_compression(page.codec, page.uncompressed_size, entry);
    require(page.null_count <= page_length(i), "a page has more nulls than rows");
    null_count += page.null_count;
    page_offsets.push_back(page_offsets.back() + page.size + kChecksumBytes);
  }
  require(page_offsets.back() - entry.offset == entry.pages_size && null_count == entry.null_count,
          "its pages do not add up to it");
  const Bytes prefix_bytes = bytes.take(bytes.read<uint8_t>());
  prefix.assign(prefix_bytes.begin(), prefix_bytes.end());
  prediction = Prediction::read(bytes);
  const auto codec = bytes.read<Codec>();
  const size_t header_size = bytes.read<uint32_t>();
  check_compression(codec, header_size, entry);
  Buffer header;
  if (codec != Codec::None) {
    header.resize(header_size);
    require(decompress(codec, bytes.rest(), {header.data(), header_size}),
            "it does not decompress");
    bytes = ByteReader(header.bytes());
  }
  decoder = read_decoder(type, {bytes});
  codebook = dynamic_cast<const Codebook*>(decoder.get());
  omits_nulls = codebook != nullptr || !type.has_text_offsets();
  require(codebook != nullptr ? page_rows == kMaxPageRows : prediction.sources().empty(),
          "its pages do not suit its encoding");
}

size_t ChunkHead::content_size(size_t first, size_t end) const {
  size_t size = 0;
  for (const PageEntry& page : std::span(pages).subspan(first, end - first)) {
    size += page.codec == Codec::None ? page.size : page.uncompressed_size;
  }
  return size;
}

std::string ChunkHead::describe() const {
  std::string text = (prediction.sources().empty() ? "" : "predicted ") + decoder->name();
  const auto compressed =
      std::ranges::find_if(pages, [](const PageEntry& page) { return page.codec != Codec::None; });
  if (compressed != pages.end()) text += fmt::format("+{}", codec_name(compressed->codec));
  return text;
}

}  // namespace zebra
