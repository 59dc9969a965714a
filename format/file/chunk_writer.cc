#include "format/file/chunk_writer.h"

#include "format/column/stored_form.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

constexpr size_t kLeastBytesWorthACodec = 256;
constexpr size_t kLeastBitsWorthACodec = 2;  // For each value.
constexpr size_t kLeastHeaderCompressed = 16 << 10;
constexpr int kChunksBetweenFailedTrials = 3;

// Replaces the bytes of `out` from `start` on with their compressed form, if that is small enough.
// Returns the codec that they then have.
Codec compress_in_place(Codec codec, size_t start, Buffer& out) {
  const size_t size = out.size() - start;
  const bool automatic = codec == Codec::Auto;
  if (codec == Codec::None || (automatic && size < kLeastBytesWorthACodec)) return Codec::None;
  if (automatic) codec = kAutomaticCodec;
  Buffer compressed;
  compress(codec, out.bytes().subspan(start), compressed);
  const double most = (automatic ? kAutomaticShare : 1) * static_cast<double>(size);
  if (static_cast<double>(compressed.size()) >= most) return Codec::None;
  out.resize(start);
  out.append(compressed.data(), compressed.size());
  return codec;
}

}  // namespace

ChunkWriter::ChunkWriter(const Type& type, Column column, Codec codec, ColumnMemory& memory)
    : column_(std::move(column)), codec_(codec), memory_(memory) {
  entry_.length = static_cast<uint32_t>(column_.length);
  entry_.null_count = static_cast<uint32_t>(column_.null_count);
  if (column_.null_count == column_.length) return;

  const Type stored = stored_type(type);
  to_stored_form(type, column_);
  entry_.decoded_size = static_cast<uint32_t>(column_.values.size());
  typical_row_ = typical_row(stored, column_);
  encoding_ = choose_encoding(stored, column_, codec, memory.symbols);
  coded_ = dynamic_cast<CodedEncoder*>(encoding_.encoder.get());
  if (coded_ == nullptr) {
    find_page_bounds(stored);
    return;
  }
  if (stored.has_text_offsets() && column_.null_count != 0) {
    fill_null_rows(column_, sizeof(uint32_t), reinterpret_cast<uint8_t*>(coded_->codes()));
  }
  column_.values = Buffer();
  column_.offsets = Buffer();
  find_page_bounds_from_codes(stored);
}

size_t ChunkWriter::page_length(size_t page) const {
  return std::min(encoding_.page_rows, entry_.length - page * encoding_.page_rows);
}

void ChunkWriter::find_page_bounds(const Type& type) {
  prefix_ = common_prefix(type, column_);
  for (size_t page = 0; page < num_pages(); ++page) {
    page_bounds_.push_back(
        find_bounds(type, column_, page * encoding_.page_rows, page_length(page), prefix_.size()));
  }
}

void ChunkWriter::find_page_bounds_from_codes(const Type& type) {
  Column extremes = empty_column(type);
  for (size_t page = 0; page < num_pages(); ++page) {
    const auto [min, max] =
        lane_kernels().extremes(coded_->codes() + page * encoding_.page_rows, page_length(page));
    LaneArray<2> codes = {{min, max}};
    coded_->codebook().expand(codes.data(), 2, extremes);
  }
  prefix_ = common_prefix(type, extremes);
  for (size_t page = 0; page < num_pages(); ++page) {
    page_bounds_.push_back(find_bounds(type, extremes, 2 * page, 2, prefix_.size()));
  }
}

// Returns the number of nulls.
size_t ChunkWriter::encode_page(size_t page, Buffer& out) {
  const size_t first = page * encoding_.page_rows;
  const size_t count = page_length(page);
  size_t null_count = 0;
  if (column_.null_count != 0) {
    const uint8_t* validity = column_.validity.data() + first / 8;
    null_count = count - count_bits(validity, count);
    if (null_count != 0 && null_count != count) {
      PageLane flags;
      lane_kernels().spread_bits(validity, count, flags.data());
      validity_lane_.write(flags.data(), count, out);
    }
  }
  encoding_.encoder->write_page(first, count, out);
  return null_count;
}

Codec ChunkWriter::choose_codec() {
  if (codec_ != Codec::Auto) return codec_;
  if (coded_ != nullptr && memory_.codec_trials_to_skip-- > 0) return Codec::None;
  const size_t typical = typical_row_ / encoding_.page_rows;
  Buffer page;
  encode_page(typical, page);
  const bool is_small = 8 * page.size() < kLeastBitsWorthACodec * page_length(typical);
  const Codec codec = is_small ? Codec::None : compress_in_place(Codec::Auto, 0, page);
  memory_.codec_trials_to_skip = codec == Codec::None ? kChunksBetweenFailedTrials : 0;
  return codec;
}

// A large dictionary can be most of its chunk, so it is compressed as a page would be.
void ChunkWriter::write_encoding_header(Buffer& out) const {
  const size_t codec_at = out.size();
  const size_t start = codec_at + sizeof(Codec) + sizeof(uint32_t);
  out.resize(start);
  encoding_.encoder->write_header(out);
  const auto size = static_cast<uint32_t>(out.size() - start);
  const bool is_large = coded_ != nullptr && size >= kLeastHeaderCompressed;
  const Codec codec = compress_in_place(is_large ? codec_ : Codec::None, start, out);
  store(out.data() + codec_at, codec);
  store(out.data() + codec_at + sizeof codec, size);
}

EncodedChunk ChunkWriter::finish(const Prediction& prediction) {
  EncodedChunk chunk = {.entry = entry_};
  if (encoding_.encoder == nullptr) return chunk;
  const Codec codec = choose_codec();
  Buffer& out = chunk.blocks.bytes();
  std::vector<PageEntry> pages(num_pages());
  Bounds bounds;
  for (size_t i = 0; i < pages.size(); ++i) {
    PageEntry& page = pages[i];
    const size_t start = out.size();
    page = {.min = page_bounds_[i].min, .max = page_bounds_[i].max};
    page.null_count = static_cast<uint16_t>(encode_page(i, out));
    page.uncompressed_size = static_cast<uint32_t>(out.size() - start);
    page.codec = compress_in_place(codec, start, out);
    page.size = static_cast<uint32_t>(chunk.blocks.end_block());
    bounds = merge_bounds(bounds, page_bounds_[i]);
    // Growing in small steps would copy the chunk again and again.
    if (i == 0) out.reserve(std::min<size_t>(out.size() * (pages.size() + 2), entry_.decoded_size));
  }
  chunk.entry.pages_size = out.size();
  chunk.entry.bounds = with_prefix(bounds, prefix_);

  out.push(static_cast<uint16_t>(encoding_.page_rows));
  out.append(pages.data(), pages.size() * sizeof(PageEntry));
  out.push(static_cast<uint8_t>(prefix_.size()));
  out.append(prefix_.data(), prefix_.size());
  prediction.write(out);
  write_encoding_header(out);
  chunk.entry.head_size = static_cast<uint32_t>(chunk.blocks.end_block());
  return chunk;
}

}  // namespace zebra
