#include "format/cache/cached_chunk.h"

#include <fmt/core.h>

#include "format/cache/cached_part.h"
#include "format/column/null_kernels.h"
#include "format/column/rows.h"
#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/column/validity.h"
#include "format/file/page_validity.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// A PageIndex takes about this much, and two bits a row.
constexpr size_t kPageIndexBytes = 512;

// Where some rows of a page that omits nulls have their values.
struct Gaps {
  Gaps(const CachedPage& page, size_t first, size_t count)
      : first_value(count_bits(page.validity.data(), first)) {
    copy_bits(page.validity.data(), first, valid.data(), 0, count);
    values = count_bits(valid.data(), count);
  }

  PageBits valid;
  size_t first_value;
  size_t values;
};

Buffer take_validity(ByteReader& page, size_t rows, size_t null_count) {
  if (null_count == 0) return {};
  Buffer bits = make_bits(rows, false);
  read_validity(page, rows, null_count, bits.data());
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
    const size_t values = rows - (head_->omits_nulls ? entry.null_count : 0);
    loaded->has_gaps = values != rows;
    if (codebook_ != nullptr) {
      loaded->codes = LaneIndex(bytes, values);
    } else {
      loaded->values = head_->decoder->index(bytes, values);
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
  if (codebook_ != nullptr) {
    PageLane codes;
    read_codes(found, index, first, count, codes.data());
    return codebook_->expand(codes.data(), count, out);
  }
  if (!found.has_gaps) return found.values->read(first, count, out);
  const Gaps gaps(found, first, count);
  const size_t width = stored_type(field_.type).width();
  Column values = {.values = Buffer(0)};
  if (gaps.values != 0) found.values->read(gaps.first_value, gaps.values, values);
  open_gaps(values.values.data(), width, gaps.valid.data(), count,
            out.values.extend(count * width));
  out.length += count;
}

void CachedChunk::read_codes(const CachedPage& found, size_t index, size_t first, size_t count,
                             uint32_t* codes) const {
  PageLane guesses;
  if (!sources_.empty()) guess_codes(index, first, count, guesses.data());
  if (!found.has_gaps) {
    found.codes.read(first, count, codes);
    if (!sources_.empty()) lane_kernels().add(codes, guesses.data(), count, codes);
    return;
  }
  const Gaps gaps(found, first, count);
  PageLane stored;
  found.codes.read(gaps.first_value, gaps.values, stored.data());
  if (!sources_.empty()) {
    close_gaps(guesses.data(), sizeof(uint32_t), gaps.valid.data(), count, guesses.data());
    lane_kernels().add(stored.data(), guesses.data(), gaps.values, stored.data());
  }
  open_gaps(stored.data(), sizeof(uint32_t), gaps.valid.data(), count, codes);
}

void CachedChunk::guess_codes(size_t index, size_t first, size_t count, uint32_t* guesses) const {
  PageLane second_codes;
  for (size_t i = 0; i < sources_.size(); ++i) {
    const CachedChunk& source = part_.chunk(sources_[i], stripe_);
    require(source.codebook_ != nullptr && source.sources_.empty() && source.length_ == length_,
            "it is predicted from a column that cannot predict");
    source.reading([&] {
      source.read_codes(source.page(index), index, first, count,
                        i == 0 ? guesses : second_codes.data());
    });
  }
  head_->prediction.guess({guesses, second_codes.data()}, count, guesses);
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
