#include "format/scan/column_slice.h"

#include "format/column/text_column.h"
#include "format/lanes/lane_reader.h"
#include "format/predicate/value_test.h"

namespace zebra {
namespace {

// Decoders make room a little ahead of what they write.
constexpr size_t kTextHeadroom = 8 << 10;

// A bit for each row of a page, all clear at first.
struct PageBits {
  uint8_t* data() { return bytes.data(); }
  std::array<uint8_t, kMaxPageRows / 8 + sizeof(uint64_t)> bytes{};
};

// The codes of numbers may stand for far more values than could be tested one by one.
bool runs_on_codes(const ValueTest& test, const Type& type) {
  return std::holds_alternative<OpaqueTest>(test) ? type.has_text_offsets()
                                                  : !std::holds_alternative<IsNull>(test);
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
  const Selection all = Selection::all(wanted.rows);
  ByteReader bytes = pages_.open(page);
  PageBits valid;
  read_validity(page, bytes, all, valid.data());
  const auto* is_null = std::get_if<IsNull>(&test);
  if (is_null != nullptr && !is_null->negated) invert_bits(valid.data(), all.rows);
  and_bits(mask, valid.data(), all.rows);
  if (is_null != nullptr) return;

  PageLane codes;
  if (head_.codebook != nullptr) read_codes(page, bytes, all, codes.data());
  if (head_.codebook != nullptr && runs_on_codes(test, chunk_.stored_type())) {
    PageBits passed;
    chunk_.passing(test).mark(codes.data(), all.rows, passed.data());
    return and_bits(mask, passed.data(), all.rows);
  }
  // Picking rows out costs more than decoding a few too many.
  const bool picks = head_.codebook == nullptr && 3 * wanted.count < all.rows;
  const Selection decoded = picks ? Selection::of(mask, all.rows) : all;
  Column values = empty_column(chunk_.stored_type());
  head_.codebook != nullptr ? head_.codebook->expand(codes.data(), all.rows, values)
                            : head_.decoder->decode(bytes, decoded, values);
  const Buffer passed = test_values(test, chunk_.stored_type(), values);
  decoded.is_all() ? and_bits(mask, passed.data(), all.rows)
                   : thin_out_bits(mask, all.rows, passed.data());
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
  return out;
}

void ColumnSlice::decode_page(size_t page, const Selection& wanted, Column& out) {
  ByteReader bytes = pages_.open(page);
  const bool has_nulls = chunk_.entry().null_count != 0;
  PageBits valid;
  if (has_nulls) {
    read_validity(page, bytes, wanted, valid.data());
    copy_bits(valid.data(), 0, out.validity.data(), out.length, wanted.count);
    out.null_count += wanted.count - count_bits(valid.data(), wanted.count);
  }
  if (head_.codebook == nullptr) return head_.decoder->decode(bytes, wanted, out);
  PageLane codes;
  read_codes(page, bytes, wanted, codes.data());
  if (has_nulls && chunk_.stored_type().has_text_offsets()) {
    // Null rows were blank when the dictionary was made, and a blank sorts first.
    for_each_bit(valid.data(), wanted.count, false, [&](size_t row) { codes[row] = 0; });
  }
  head_.codebook->expand(codes.data(), wanted.count, out);
}

// Requires `bits` to be clear.
void ColumnSlice::read_validity(size_t page, ByteReader& bytes, const Selection& wanted,
                                uint8_t* bits) const {
  const size_t null_count = head_.pages[page].null_count;
  if (null_count == wanted.rows) return;
  if (null_count == 0) return fill_bits(bits, 0, wanted.count, true);
  PageLane flags;
  read_lane(bytes, wanted, flags.data());
  lane_kernels().mark_inside(flags.data(), wanted.count, 1, 0, bits);
}

void ColumnSlice::read_codes(size_t page, ByteReader& bytes, const Selection& wanted,
                             uint32_t* codes) {
  read_lane(bytes, wanted, codes);
  if (sources_.empty()) return;
  std::array<PageLane, 2> source_codes;
  for (size_t i = 0; i < sources_.size(); ++i) {
    ColumnSlice& source = *sources_[i];
    source.chunk_.reading(page * kMaxPageRows, wanted.rows, [&] {
      ByteReader source_bytes = source.pages_.open(page);
      PageBits unused;
      source.read_validity(page, source_bytes, wanted, unused.data());
      read_lane(source_bytes, wanted, source_codes[i].data());
    });
  }
  uint32_t* guesses = source_codes[0].data();
  head_.prediction.guess({guesses, source_codes[1].data()}, wanted.count, guesses);
  lane_kernels().add(codes, guesses, wanted.count, codes);
}

}  // namespace zebra
