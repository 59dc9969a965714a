#include "format/scan/column_slice.h"

#include "format/column/gap_kernels.h"
#include "format/column/text_column.h"
#include "format/lanes/lane_reader.h"
#include "format/predicate/value_test.h"

namespace zebra {
namespace {

// The codes of numbers may stand for far more values than could be tested one by one.
bool runs_on_codes(const ValueTest& test, const Type& type) {
  return std::holds_alternative<OpaqueTest>(test) ? type.has_text_offsets()
                                                  : !std::holds_alternative<IsNull>(test);
}

// Of the rows whose bit is set, finds those that pass. What becomes of other bits is left open.
void sift(const Sieve& sieve, const ValueTest& test, const Type& type, ByteReader& page,
          size_t rows, uint8_t* bits) {
  Column values = empty_column(type);
  sieve.decode(page, rows, bits, values);
  Buffer passed = test_values(test, type, values);
  const auto* like = std::get_if<Like>(&test);
  const bool others_pass = like != nullptr && like->negated;
  if (others_pass) invert_bits(passed.data(), values.length);
  thin_out_bits(bits, rows, passed.data());
  if (others_pass) invert_bits(bits, rows);
}

}  // namespace

ColumnSlice::ColumnSlice(const OpenChunk& chunk, size_t first, size_t rows, Neighbour neighbour)
    : chunk_(chunk),
      head_(chunk.head()),
      first_page_(first / head_.page_rows),
      end_page_(ceil_div(first + rows, head_.page_rows)),
      neighbour_(std::move(neighbour)),
      pages_(chunk.file(), head_, first_page_, end_page_) {}

template <typename Visit>
void ColumnSlice::for_each_page(const Selection& wanted, Visit visit) {
  std::vector<size_t> pages;
  pages.reserve(end_page_ - first_page_);
  for (size_t page = first_page_; page < end_page_; ++page) {
    const size_t first = (page - first_page_) * head_.page_rows;
    if (wanted.is_all() || any_bit(wanted.bits + first / 8, head_.page_length(page)))
      pages.push_back(page);
  }
  if (pages.empty()) return;
  chunk_.reading(first_page_ * head_.page_rows, wanted.rows, [&] { fetch(pages); });
  Selection rest = wanted;
  for (size_t page = first_page_; page <= pages.back(); ++page) {
    const size_t first = wanted.rows - rest.rows;
    const Selection rows = rest.split_off(head_.page_length(page));
    if (rows.count != 0)
      chunk_.reading(page * head_.page_rows, rows.rows, [&] { visit(page, first, rows); });
  }
}

void ColumnSlice::fetch(const std::vector<size_t>& pages) {
  pages_.fetch(pages);
  sources_.clear();
  for (const uint32_t position : head_.prediction.sources()) {
    ColumnSlice& source = *sources_.emplace_back(&neighbour_(position));
    require(source.head_.codebook != nullptr && source.head_.prediction.sources().empty(),
            "it is predicted from a column that cannot predict");
    source.pages_.fetch(pages);
  }
}

void ColumnSlice::prune(const ValueTest& test, uint8_t* mask) const {
  const bool no_code_passes = head_.codebook != nullptr &&
                              runs_on_codes(test, chunk_.stored_type()) &&
                              chunk_.passing(test).empty();
  for (size_t page = first_page_; page < end_page_; ++page) {
    if (no_code_passes ||
        judge(test, chunk_.stored_type(), head_.statistics(page)) == Verdict::None) {
      fill_bits(mask, (page - first_page_) * head_.page_rows, head_.page_length(page), false);
    }
  }
}

void ColumnSlice::filter(const ValueTest& test, uint8_t* mask) {
  prune(test, mask);
  const size_t rows =
      std::min(end_page_ * head_.page_rows, head_.length) - first_page_ * head_.page_rows;
  Buffer undecided(bitmap_bytes(rows));
  copy_bits(mask, 0, undecided.data(), 0, rows);
  for (size_t page = first_page_; page < end_page_; ++page) {
    if (judge(test, chunk_.stored_type(), head_.statistics(page)) == Verdict::All) {
      fill_bits(undecided.data(), (page - first_page_) * head_.page_rows, head_.page_length(page),
                false);
    }
  }
  for_each_page(Selection::of(undecided.data(), rows),
                [&](size_t page, size_t first, const Selection& wanted) {
                  filter_page(test, page, wanted, mask + first / 8);
                });
}

void ColumnSlice::filter_page(const ValueTest& test, size_t page, const Selection& wanted,
                              uint8_t* mask) {
  const Type& type = chunk_.stored_type();
  // Picking rows out costs more than decoding a few too many.
  const bool picks = head_.codebook == nullptr && 3 * wanted.count < wanted.rows;
  const Selection tested = picks ? wanted : Selection::all(wanted.rows);
  const auto keep = [&](const uint8_t* bits) {
    picks ? thin_out_bits(mask, tested.rows, bits) : and_bits(mask, bits, tested.rows);
  };
  ByteReader bytes = pages_.open(page);
  const PageValidity valid(bytes, head_.pages[page].null_count, tested);
  PageBits passed{};
  if (const auto* is_null = std::get_if<IsNull>(&test)) {
    copy_bits(valid.bits(), 0, passed.data(), 0, tested.count);
    if (!is_null->negated) invert_bits(passed.data(), tested.count);
    return keep(passed.data());
  }
  if (head_.codebook != nullptr && runs_on_codes(test, type)) {
    PageLane codes;
    read_codes(page, bytes, tested, valid, codes.data());
    chunk_.passing(test).mark(codes.data(), tested.count, passed.data());
  } else if (const Sieve* sieve =
                 picks || !type.has_text_offsets() ? nullptr : chunk_.sieve(test)) {
    copy_bits(mask, 0, passed.data(), 0, tested.rows);
    sift(*sieve, test, type, bytes, tested.rows, passed.data());
  } else {
    Column values = empty_column(type);
    read_values(page, bytes, tested, valid, values);
    copy_bits(test_values(test, type, values).data(), 0, passed.data(), 0, tested.count);
  }
  and_bits(passed.data(), valid.bits(), tested.count);
  keep(passed.data());
}

Column ColumnSlice::decode(const Selection& wanted) {
  const Type& type = chunk_.stored_type();
  const ChunkEntry& entry = chunk_.entry();
  Column out;
  if (type.has_text_offsets()) {
    out.offsets.reserve((wanted.count + 1) * sizeof(uint32_t));
    out.offsets.push(uint32_t{0});
    const size_t expected = size_t{entry.decoded_size} * wanted.count / entry.length;
    out.values.reserve(expected + expected / 16 + std::min(expected, kTextHeadroom));
  } else {
    out.values.reserve(wanted.count * type.width());
  }
  if (entry.null_count != 0) out.validity.resize(bitmap_bytes(wanted.count));
  for_each_page(wanted,
                [&](size_t page, size_t, const Selection& rows) { decode_page(page, rows, out); });
  // The next column is then read into memory that is in the cache. Codes may yet predict another.
  if (head_.codebook == nullptr) pages_.forget();
  return out;
}

void ColumnSlice::decode_page(size_t page, const Selection& wanted, Column& out) {
  ByteReader bytes = pages_.open(page);
  const PageValidity valid(bytes, head_.pages[page].null_count, wanted);
  if (chunk_.entry().null_count != 0) {
    copy_bits(valid.bits(), 0, out.validity.data(), out.length, wanted.count);
    out.null_count += valid.null_count();
  }
  read_values(page, bytes, wanted, valid, out);
}

void ColumnSlice::read_values(size_t page, ByteReader& bytes, const Selection& wanted,
                              const PageValidity& valid, Column& out) {
  if (head_.codebook != nullptr) {
    PageLane codes;
    read_codes(page, bytes, wanted, valid, codes.data());
    return head_.codebook->expand(codes.data(), wanted.count, out);
  }
  if (!head_.omits_nulls) return head_.decoder->decode(bytes, wanted, out);
  if (valid.null_count() == 0) return head_.decoder->decode(bytes, valid.values(), out);
  Column values;
  head_.decoder->decode(bytes, valid.values(), values);
  append_with_gaps(values, chunk_.stored_type().width(), valid.bits(), wanted.count, out);
}

void ColumnSlice::read_codes(size_t page, ByteReader& bytes, const Selection& wanted,
                             const PageValidity& valid, uint32_t* codes) {
  const bool has_gaps = valid.null_count() != 0;
  PageLane without_gaps;
  uint32_t* stored = has_gaps ? without_gaps.data() : codes;
  read_lane(bytes, valid.values(), stored);
  if (!sources_.empty()) {
    std::array<PageLane, 2> source_codes;
    for (size_t i = 0; i < sources_.size(); ++i) {
      sources_[i]->read_source_codes(page, wanted, source_codes[i].data());
    }
    uint32_t* guesses = source_codes[0].data();
    head_.prediction.guess({guesses, source_codes[1].data()}, wanted.count, guesses);
    if (has_gaps) close_gaps(guesses, sizeof(uint32_t), valid.bits(), wanted.count, guesses);
    lane_kernels().add(stored, guesses, valid.values().count, stored);
  }
  if (has_gaps) open_gaps(stored, sizeof(uint32_t), valid.bits(), wanted.count, codes);
}

void ColumnSlice::read_source_codes(size_t page, const Selection& wanted, uint32_t* codes) {
  chunk_.reading(page * kMaxPageRows, wanted.rows, [&] {
    ByteReader bytes = pages_.open(page);
    const PageValidity valid(bytes, head_.pages[page].null_count, wanted);
    read_codes(page, bytes, wanted, valid, codes);
  });
}

}  // namespace zebra
