#include "format/cache/cached_chunk.h"

#include <fmt/core.h>

#include "format/cache/cached_part.h"
#include "format/column/rows.h"
#include "format/column/stored_form.h"
#include "format/column/text_rows.h"
#include "format/column/validity.h"
#include "format/file/page_reader.h"
#include "format/file/page_validity.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// Reading a value from a page takes about as long as decoding so many in bulk.
constexpr size_t kValuesPerRead = 48;

// Threads share the count of a chunk's reads, so only those of every so many rows are counted.
constexpr size_t kRowsPerCountedRow = 8;

// That room, and what the pool adds to a size.
constexpr size_t kMostUnusedBytes = 2 * kTextHeadroom;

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

// Calls `visit(page, first, count)` for what each range has in each page.
template <typename Visit>
void CachedChunk::for_each_page(Rows rows, Visit visit) const {
  for (RowRange rest : rows) {
    while (rest.size() != 0) {
      const size_t index = rest.begin >> page_shift_;
      const size_t count = std::min(rest.end, (index + 1) << page_shift_) - rest.begin;
      const CachedPage& page = cache_.get(pages_[index], this, [&] {
        PageReader reader(file_, *head_, index, index + 1);
        return load_page(index, reader);
      });
      visit(page, place_in_page(rest.begin), count);
      rest.begin += count;
    }
  }
}

CachedChunk::CachedChunk(const CachedPart& part, const FileReader& file, size_t column,
                         size_t stripe, const ChunkEntry& entry)
    : whole_(entry.length / kValuesPerRead / kRowsPerCountedRow),
      length_(entry.length),
      decoded_size_(entry.decoded_size),
      width_(stored_type(part.layout().column(column).field->type).width()),
      has_nulls_(entry.null_count != 0),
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

size_t CachedChunk::Whole::memory() const {
  const size_t bytes = column_bytes(values);
  return sizeof *this + bytes + std::min(bytes, kMostUnusedBytes);
}

void CachedChunk::fail(std::string_view problem) const {
  reading([&] { malformed(problem); });
  __builtin_unreachable();
}

void CachedChunk::load_pages(Rows rows) const {
  if (whole_.find() != nullptr) return;
  std::vector<size_t> missing;
  size_t index = 0;
  for (const auto [begin, end] : rows) {
    index = std::max(index, begin >> page_shift_);
    for (; index < pages_.size() && index << page_shift_ < end; ++index) {
      if (pages_[index].find() == nullptr) missing.push_back(index);
    }
  }
  if (missing.size() < 2) return;
  const size_t end = missing.back() + 1;
  if (!cache_.has_room(2 * head_->content_size(missing[0], end))) return;
  PageReader reader(file_, *head_, missing[0], end);
  reading([&] {
    reader.fetch(missing);
    for (const size_t page : missing) {
      cache_.get(pages_[page], this, [&] { return load_page(page, reader); });
    }
  });
}

std::unique_ptr<CachedPage> CachedChunk::load_page(size_t index, PageReader& reader) const {
  return CachedPage::copy_of(reader.open(index).rest(), *head_, index, cache_);
}

std::unique_ptr<CachedChunk::Whole> CachedChunk::load_whole(bool spare) const {
  auto loaded = std::make_unique<Whole>();
  loaded->spare = spare;
  Column& values = loaded->values = empty_column(stored_type(field_.type));
  values.values.reserve(decoded_size_ + (width_ == 0 ? std::min(decoded_size_, kTextHeadroom) : 0));
  if (width_ == 0) values.offsets.reserve((length_ + 1) * sizeof(uint32_t));
  const std::array all = {RowRange{0, length_}};
  load_pages(all);
  read_pages(all, length_, values);
  loaded->mean_size = values.values.size() / length_;
  return loaded;
}

const CachedChunk::Whole* CachedChunk::whole_if_popular(size_t row) const {
  const Whole* known = whole_.find();
  if (known != nullptr || row % kRowsPerCountedRow != 0 || !head_) return known;
  return cache_.get_if_popular(whole_, this, [&] {
    const size_t offsets = width_ == 0 ? length_ * sizeof(uint32_t) : 0;
    return cache_.has_room(content_size() + decoded_size_ + offsets) ? load_whole(true) : nullptr;
  });
}

void CachedChunk::read(Rows rows, Column& out, size_t& bytes_left) const {
  if (rows.back().end > length_) fail("it has fewer values than are needed");
  const size_t before = out.values.size();
  if (width_ == 0 && before + decoded_size_ > kMaxColumnText) {
    throw TooMuchText(fmt::format("the rows hold more than 2 GiB of column {}: scan them instead",
                                  quoted_for_message(field_.name)));
  }
  if (const Whole* known = whole_if_popular(rows[0].begin)) {
    for (const RowRange range : rows) copy_values(known->values, range, out);
  } else {
    size_t count = 0;
    for (const RowRange range : rows) count += range.size();
    read_pages(rows, count, out);
  }
  const size_t added = out.values.size() - before;
  if (added > bytes_left) throw TooMuchText("the rows do not fit the memory budget");
  bytes_left -= added;
}

void CachedChunk::copy_values(const Column& all, RowRange rows, Column& out) const {
  if (out.null_count != 0 || all.null_count != 0) {
    append_validity(all.null_count != 0 ? all.validity.data() : nullptr, rows.begin, rows.size(),
                    out);
  }
  if (width_ == 0) return append_text_rows(all, rows.begin, rows.size(), out);
  out.values.append(all.values.data() + rows.begin * width_, rows.size() * width_);
  out.length += rows.size();
}

void CachedChunk::read_pages(Rows rows, size_t count, Column& out) const {
  if (pages_.empty()) return append_nulls(count, out);
  reading([&] {
    if (codebook_ == nullptr) {
      for_each_page(rows, [&](const CachedPage& page, size_t first, size_t taken) {
        append_validity(page.validity(), first, taken, out);
        page.read_values(first, taken, width_, out);
      });
    } else if (count <= kMaxPageRows) {
      expand_codes(rows, count, out);
    } else {
      for (const auto [begin, end] : rows) {
        for (size_t first = begin; first < end; first += kMaxPageRows) {
          const RowRange piece = {first, std::min(first + kMaxPageRows, end)};
          expand_codes({&piece, 1}, piece.size(), out);
        }
      }
    }
    if (field_.type.id == TypeId::FixedBytes) check_widths(count, out);
  });
}

// Requires no more rows than a page has.
void CachedChunk::expand_codes(Rows rows, size_t count, Column& out) const {
  PageLane codes;
  read_lanes(rows, codes.data());
  if (!sources_.empty()) add_guesses(rows, count, codes.data());
  if (has_nulls_) {
    PageBits valid{};
    size_t done = 0;
    for_each_page(rows, [&](const CachedPage& page, size_t first, size_t taken) {
      page.validity() != nullptr ? copy_bits(page.validity(), first, valid.data(), done, taken)
                                 : fill_bits(valid.data(), done, taken, true);
      done += taken;
    });
    for_each_bit(valid.data(), count, false, [&](size_t row) { codes[row] = 0; });
    append_validity(valid.data(), 0, count, out);
  } else if (out.null_count != 0) {
    append_validity(nullptr, 0, count, out);
  }
  codebook_->expand(codes.data(), count, out);
}

void CachedChunk::read_lanes(Rows rows, uint32_t* out) const {
  for_each_page(rows, [&](const CachedPage& page, size_t first, size_t count) {
    page.read_lane(first, count, std::exchange(out, out + count));
  });
}

void CachedChunk::add_guesses(Rows rows, size_t count, uint32_t* codes) const {
  std::array<PageLane, 2> source_codes;
  for (size_t i = 0; i < sources_.size(); ++i) {
    const CachedChunk& source = part_.chunk(sources_[i], stripe_);
    require(source.codebook_ != nullptr && source.sources_.empty() && source.length_ == length_,
            "it is predicted from a column that cannot predict");
    source.reading([&] { source.read_lanes(rows, source_codes[i].data()); });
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
