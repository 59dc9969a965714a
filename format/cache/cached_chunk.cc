#include "format/cache/cached_chunk.h"

#include <fmt/core.h>

#include "format/cache/cached_part.h"
#include "format/column/rows.h"
#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/column/validity.h"
#include "format/lanes/lane_reader.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// A PageIndex takes about this much, and two bits a row.
constexpr size_t kPageIndexBytes = 512;

Buffer take_validity(ByteReader& page, size_t rows, size_t null_count) {
  if (null_count == 0) return {};
  Buffer bits = make_bits(rows, false);
  if (null_count == rows) return bits;
  PageLane flags;
  read_lane(page, rows, flags.data());
  lane_kernels().mark_inside(flags.data(), rows, 1, 0, bits.data());
  return bits;
}

}  // namespace

template <typename Function>
decltype(auto) CachedChunk::reading(Function function) const {
  const auto place = [&] {
    const std::vector<uint64_t>& starts = part_.stripe_starts(column_);
    return fmt::format("column {}, rows {} to {} of the part", quoted_for_message(field_.name),
                       starts[stripe_], starts[stripe_ + 1] - 1);
  };
  return file_.reading(place, function);
}

CachedChunk::CachedChunk(const CachedPart& part, const FileReader& file, size_t column,
                         size_t stripe, const ChunkEntry& entry)
    : length_(entry.length),
      decoded_size_(entry.decoded_size),
      field_(*part.layout().column(column).field),
      cache_(part.cache()),
      part_(part),
      file_(file),
      column_(column),
      stripe_(stripe) {
  if (entry.null_count == entry.length) return;
  reading([&] {
    head_.emplace(file, entry, stored_type(field_.type));
    find_sources();
  });
  pages_ = std::vector<Cache::Slot<CachedPage>>(head_->pages.size());
  page_shift_ = static_cast<size_t>(std::countr_zero(head_->page_rows));
  codebook_ = head_->codebook;
}

void CachedChunk::find_sources() {
  const PartLayout& layout = part_.layout();
  const std::vector<size_t>& group = layout.groups()[layout.column(column_).group];
  for (const uint32_t position : head_->prediction.sources()) {
    require(position < group.size(), "it is predicted from a column that is not there");
    sources_.push_back(group[position]);
  }
}

size_t CachedChunk::memory() const {
  if (!head_) return sizeof *this;
  return sizeof *this + pages_.size() * (sizeof(PageEntry) + 2 * sizeof(void*)) +
         head_->decoder->memory() + head_->prediction.memory();
}

size_t CachedChunk::Whole::memory() const { return sizeof *this + column_bytes(values); }

void CachedChunk::fail(std::string_view problem) const {
  reading([&] { malformed(problem); });
  __builtin_unreachable();
}

const CachedPage& CachedChunk::page(size_t index) const {
  return cache_.get(pages_[index], this, [&] { return load_page(index); });
}

std::unique_ptr<CachedPage> CachedChunk::load_page(size_t index) const {
  const PageEntry& entry = head_->pages[index];
  const uint64_t offset = head_->page_offsets[index];
  const size_t size = entry.codec == Codec::None ? entry.size : entry.uncompressed_size;
  const size_t rows = head_->page_length(index);
  std::shared_ptr<uint8_t> place = cache_.allocate(sizeof(CachedPage) + size + kChecksumBytes);
  const std::span<uint8_t> content(place.get() + sizeof(CachedPage), size);
  std::unique_ptr<CachedPage> loaded(::new (place.get()) CachedPage);
  loaded->place = std::move(place);
  reading([&] {
    if (entry.codec == Codec::None) {
      file_.read(offset, {content.data(), size + kChecksumBytes});
      file_.check(content, offset);
    } else {
      require(decompress(entry.codec, file_.read_block(offset, entry.size).bytes(), content),
              "it does not decompress");
    }
    ByteReader bytes(content);
    loaded->validity = take_validity(bytes, rows, entry.null_count);
    if (codebook_ != nullptr) {
      loaded->codes = LaneIndex(bytes, rows);
    } else {
      loaded->values = head_->decoder->index(bytes, rows);
    }
  });
  loaded->bytes_held = sizeof(CachedPage) + size + 2 * Buffer::kSlack + loaded->validity.size() +
                       (loaded->values ? kPageIndexBytes + rows / 4 : 0);
  return loaded;
}

std::unique_ptr<CachedChunk::Whole> CachedChunk::load_whole() const {
  auto loaded = std::make_unique<Whole>();
  loaded->values = empty_column(stored_type(field_.type));
  read(0, length_, loaded->values);
  return loaded;
}

const Column* CachedChunk::whole_if_popular() const {
  if (const Whole* known = whole_.find()) return &known->values;
  if (--calls_until_popular_ > 0) return nullptr;
  calls_until_popular_ = kCallsUntilPopular;
  return &whole();
}

void CachedChunk::read(size_t first, size_t count, Column& out) const {
  if (first + count > length_) fail("it has fewer values than are needed");
  if (pages_.empty()) return append_nulls(count, out);
  if (out.values.size() + decoded_size_ > kMaxColumnText && !out.offsets.empty()) {
    throw TooMuchText(fmt::format("the rows hold more than 2 GiB of column {}: scan them instead",
                                  quoted_for_message(field_.name)));
  }
  reading([&] {
    for (size_t left = count; left != 0;) {
      const size_t skipped = place_in_page(first);
      const size_t taken = std::min(left, (size_t{1} << page_shift_) - skipped);
      read_page(first >> page_shift_, skipped, taken, out);
      first += taken;
      left -= taken;
    }
    if (field_.type.id == TypeId::FixedBytes) check_widths(count, out);
  });
}

void CachedChunk::read_page(size_t index, size_t first, size_t count, Column& out) const {
  const CachedPage& found = page(index);
  if (out.null_count != 0 || !found.validity.empty()) {
    append_validity(found.validity.data(), first, count, out);
  }
  if (codebook_ == nullptr) return found.values->read(first, count, out);
  PageLane codes;
  found.codes.read(first, count, codes.data());
  if (!sources_.empty()) add_guesses(index, first, count, codes.data());
  codebook_->expand(codes.data(), count, out);
}

void CachedChunk::add_guesses(size_t index, size_t first, size_t count, uint32_t* codes) const {
  std::array<PageLane, 2> source_codes;
  for (size_t i = 0; i < sources_.size(); ++i) {
    const CachedChunk& source = part_.chunk(sources_[i], stripe_);
    require(source.codebook_ != nullptr && source.sources_.empty() && source.length_ == length_,
            "it is predicted from a column that cannot predict");
    source.reading([&] { source.page(index).codes.read(first, count, source_codes[i].data()); });
  }
  uint32_t* guesses = source_codes[0].data();
  head_->prediction.guess({guesses, source_codes[1].data()}, count, guesses);
  lane_kernels().add(codes, guesses, count, codes);
}

void CachedChunk::append_nulls(size_t count, Column& out) const {
  const Type type = stored_type(field_.type);
  if (type.id == TypeId::Null) {
    out.null_count = out.length += count;
    return;
  }
  append_validity(make_bits(count, false).data(), 0, count, out);
  const size_t width = type.has_text_offsets() ? field_.type.width() : type.width();
  const auto end = static_cast<uint32_t>(out.values.size() + width);
  std::fill_n(out.values.extend(count * width), count * width, 0);
  if (type.has_text_offsets()) {
    lane_kernels().count_up(end, static_cast<uint32_t>(width), count, add_text_rows(out, count));
  } else {
    out.length += count;
  }
}

void CachedChunk::check_widths(size_t count, const Column& out) const {
  const size_t width = field_.type.width();
  for (size_t row = out.length - count; row < out.length; ++row) {
    require(text_bytes(out, row, 1) == width, "a value of fixed size has another");
  }
}

}  // namespace zebra
