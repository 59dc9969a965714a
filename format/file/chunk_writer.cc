#include "format/file/chunk_writer.h"

#include "format/column/gap_kernels.h"
#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/file/page_validity.h"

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

ChunkWriter::ChunkWriter(const Type& type, Column column, Codec codec, ColumnMemory& memory,
                         size_t threads)
    : column_(std::move(column)), codec_(codec), memory_(memory) {
  entry_.length = static_cast<uint32_t>(column_.length);
  entry_.null_count = static_cast<uint32_t>(column_.null_count);
  if (column_.null_count == column_.length) return;

  const Type stored = stored_type(type);
  to_stored_form(type, column_);
  entry_.decoded_size = static_cast<uint32_t>(column_.values.size());
  if (column_.null_count != 0)
    validity_.append(column_.validity.data(), bitmap_bytes(entry_.length));
  if (column_.null_count != 0 && !stored.has_text_offsets()) drop_nulls(stored);
  encoding_ = choose_encoding(stored, column_, {codec, threads, &memory.symbols});
  find_page_starts();
  const auto after_typical = std::ranges::upper_bound(page_starts_, typical_row(stored, column_));
  typical_page_ = static_cast<size_t>(after_typical - page_starts_.begin()) - 1;
  if (auto* coded = dynamic_cast<CodedEncoder*>(encoding_.encoder.get())) {
    take_codes(*coded, stored);
  } else {
    find_page_bounds(stored);
    if (!encoding_.encoder->borrows_column()) column_ = {};
  }
}

RowCodes ChunkWriter::row_codes() {
  if (codebook_ == nullptr) return {};
  return {codes_.as<uint32_t>(), page_validity(0), size_t{codebook_->max_code()} + 1};
}

size_t ChunkWriter::page_length(size_t page) const {
  return std::min(encoding_.page_rows, entry_.length - page * encoding_.page_rows);
}

// Null if the chunk has no nulls.
const uint8_t* ChunkWriter::page_validity(size_t page) const {
  return validity_.empty() ? nullptr : validity_.data() + page * encoding_.page_rows / 8;
}

void ChunkWriter::drop_nulls(const Type& type) {
  uint8_t* values = column_.values.data();
  column_.length = close_gaps(values, type.width(), validity_.data(), column_.length, values);
  column_.values.resize(column_.length * type.width());
  column_.null_count = 0;
}

void ChunkWriter::find_page_starts() {
  const bool has_every_row = column_.length == entry_.length;
  page_starts_ = {0};
  for (size_t page = 0; page < num_pages(); ++page) {
    const size_t rows = page_length(page);
    page_starts_.push_back(page_starts_.back() +
                           (has_every_row ? rows : count_bits(page_validity(page), rows)));
  }
}

void ChunkWriter::take_codes(CodedEncoder& encoder, const Type& type) {
  codebook_ = encoder.codebook().get();
  codes_ = encoder.take_codes();
  if (column_.length != entry_.length) {
    const Buffer without_gaps = std::exchange(codes_, Buffer(entry_.length * sizeof(uint32_t)));
    open_gaps(without_gaps.data(), sizeof(uint32_t), validity_.data(), entry_.length,
              codes_.data());
  }
  column_ = {};
  find_page_bounds_from_codes(type);
}

// Those of the rows that are not null.
std::span<const uint32_t> ChunkWriter::page_codes(size_t page, PageLane& room) const {
  const uint32_t* codes = codes_.as<uint32_t>() + page * encoding_.page_rows;
  if (validity_.empty()) return {codes, page_length(page)};
  return {room.data(),
          close_gaps(codes, sizeof(uint32_t), page_validity(page), page_length(page), room.data())};
}

void ChunkWriter::find_page_bounds(const Type& type) {
  prefix_ = common_prefix(type, column_);
  for (size_t page = 0; page < num_pages(); ++page) {
    const size_t first = page_starts_[page];
    page_bounds_.push_back(
        find_bounds(type, column_, first, page_starts_[page + 1] - first, prefix_.size()));
  }
}

void ChunkWriter::find_page_bounds_from_codes(const Type& type) {
  Column extremes = empty_column(type);
  std::vector<size_t> starts = {0};
  for (size_t page = 0; page < num_pages(); ++page) {
    PageLane room;
    if (const std::span<const uint32_t> codes = page_codes(page, room); !codes.empty()) {
      const auto [min, max] = codebook_->extremes(codes);
      LaneArray<2> both = {{min, max}};
      codebook_->expand(both.data(), 2, extremes);
    }
    starts.push_back(extremes.length);
  }
  prefix_ = common_prefix(type, extremes);
  for (size_t page = 0; page < num_pages(); ++page) {
    page_bounds_.push_back(
        find_bounds(type, extremes, starts[page], starts[page + 1] - starts[page], prefix_.size()));
  }
}

// Returns the number of nulls.
size_t ChunkWriter::encode_page(size_t page, Buffer& out) {
  const size_t rows = page_length(page);
  const size_t null_count = validity_.empty() ? 0 : rows - count_bits(page_validity(page), rows);
  if (null_count != 0 && null_count != rows) {
    write_validity(page_validity(page), rows, validity_lane_, out);
  }
  if (codebook_ != nullptr) {
    PageLane room;
    const std::span<const uint32_t> codes = page_codes(page, room);
    codes_lane_.write(codes.data(), codes.size(), out);
  } else {
    const size_t first = page_starts_[page];
    encoding_.encoder->write_page(first, page_starts_[page + 1] - first, out);
  }
  return null_count;
}

Codec ChunkWriter::choose_codec() {
  if (codec_ != Codec::Auto) return codec_;
  if (codebook_ != nullptr && memory_.codec_trials_to_skip-- > 0) return Codec::None;
  Buffer page;
  encode_page(typical_page_, page);
  const bool is_small = 8 * page.size() < kLeastBitsWorthACodec * page_length(typical_page_);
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
  const bool is_large = codebook_ != nullptr && size >= kLeastHeaderCompressed;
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
