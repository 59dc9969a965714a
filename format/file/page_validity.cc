#include "format/file/page_validity.h"

#include "format/column/gap_kernels.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

constexpr PageBits kNoNulls = [] {
  PageBits bits{};
  bits.bytes.fill(0xFF);
  return bits;
}();

// With fewer rows for each change, a bitmap is about as small and sooner read.
constexpr size_t kLeastRowsPerChange = 10;

void read_changes(ByteReader& page, size_t count, size_t rows, uint8_t* bits) {
  require(count <= rows, "its nulls change more often than it has rows");
  PageLane changes;
  read_lane(page, count, changes.data());
  std::array<uint64_t, kMaxPageRows / 64> words{};
  for (const uint32_t row : std::span(changes.data(), count)) {
    words[row / 64 % words.size()] ^= ~uint64_t{0} << row % 64;
  }
  uint64_t before = ~uint64_t{0};
  for (size_t first = 0; first < rows; first += 64) {
    const uint64_t word = words[first / 64] ^ before;
    store(bits + first / 8, word);
    before = -(word >> 63);
  }
}

}  // namespace

void write_validity(const uint8_t* bits, size_t rows, LaneWriter& lane, Buffer& out) {
  PageBits changed;
  uint64_t before = 1;
  for (size_t first = 0; first < rows; first += 64) {
    const auto word = load<uint64_t>(bits + first / 8);
    store(changed.data() + first / 8, word ^ (word << 1 | before));
    before = word >> 63;
  }
  const Selection changes = Selection::of(changed.data(), rows);
  if (changes.count * kLeastRowsPerChange > rows) {
    out.push(uint16_t{0});
    copy_bits(bits, 0, out.extend(bitmap_bytes(rows)), 0, rows);
    return;
  }
  PageLane positions;
  changes.list(positions.data());
  out.push(static_cast<uint16_t>(changes.count));
  lane.write(positions.data(), changes.count, out);
}

void read_validity(ByteReader& page, size_t rows, size_t null_count, uint8_t* bits) {
  if (null_count == 0 || null_count == rows) {
    std::memset(bits, null_count == 0 ? 0xFF : 0, bitmap_bytes(rows));
    return;
  }
  if (const size_t changes = page.read<uint16_t>(); changes != 0) {
    read_changes(page, changes, rows, bits);
  } else {
    std::memcpy(bits, page.take(bitmap_bytes(rows)).data(), bitmap_bytes(rows));
  }
  require(count_bits(bits, rows) + null_count == rows, "its count of nulls is wrong");
}

PageValidity::PageValidity(ByteReader& page, size_t null_count, const Selection& wanted)
    : rows_wanted_(wanted.count), values_(wanted), valid_(kNoNulls.data()) {
  if (null_count == 0) return;
  read_validity(page, wanted.rows, null_count, bits_.data());
  valid_ = bits_.data();
  if (wanted.is_all()) {
    values_ = Selection::all(wanted.rows - null_count);
    return;
  }
  values_ = Selection::of(value_bits_.data(),
                          select_bits(wanted.bits, bits(), wanted.rows, value_bits_.data()));
  select_bits(bits(), wanted.bits, wanted.rows, bits_.data());
  if (wanted.listed != nullptr && values_.is_sparse()) {
    values_.list(listed_.data());
    values_.listed = listed_.data();
  }
}

}  // namespace zebra
