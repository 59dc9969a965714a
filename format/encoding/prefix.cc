#include "format/encoding/prefix.h"

#include <algorithm>

#include "format/column/gather.h"
#include "format/column/text_rows.h"
#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

constexpr size_t kRestartInterval = 128;
constexpr size_t kPairsSampled = 64;
constexpr size_t kLeastUsefulPrefix = 4;

class PrefixEncoder final : public Encoder {
 public:
  PrefixEncoder(const Column& column, size_t page_rows,
                const std::function<std::unique_ptr<Encoder>(const Column&)>& encode_suffixes)
      : shared_(column.length * sizeof(uint32_t)), suffixes_(empty_column({})) {
    const size_t restart_mask = std::min(page_rows, kRestartInterval) - 1;
    suffixes_.values.reserve(column.values.size());
    uint32_t* ends = add_text_rows(suffixes_, column.length);
    uint32_t end = 0;
    for (size_t row = 0; row < column.length; ++row) {
      const std::string_view text = column.text(row);
      const size_t shared =
          (row & restart_mask) == 0 ? 0 : shared_prefix(column.text(row - 1), text);
      shared_.as<uint32_t>()[row] = static_cast<uint32_t>(shared);
      copy_with_slack(suffixes_.values.data() + end, text.data() + shared, text.size() - shared);
      ends[row] = end += static_cast<uint32_t>(text.size() - shared);
    }
    suffixes_.values.resize(end);
    suffix_encoder_ = encode_suffixes(suffixes_);
  }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Prefix);
    suffix_encoder_->write_header(out);
  }

  void write_page(size_t first, size_t count, Buffer& out) override {
    shared_lane_.write(shared_.as<uint32_t>() + first, count, out);
    suffix_encoder_->write_page(first, count, out);
  }

  bool borrows_column() const override { return false; }

 private:
  Buffer shared_;
  Column suffixes_;
  LaneWriter shared_lane_;
  std::unique_ptr<Encoder> suffix_encoder_;
};

// The first bytes of each value in turn. They stay in registers, since loading what was just stored
// in two pieces would stall.
class Head {
 public:
  static constexpr size_t kSize = 32;

  // `shared` bytes can be read before `suffix`: the earlier suffixes from which they came.
  void advance(size_t shared, const char* suffix) {
    constexpr Half kPlaces = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const Half kept = Half{} + static_cast<int8_t>(std::min(shared, kSize));
    first_ = kPlaces < kept ? first_ : load<Half>(suffix - shared);
    second_ = kPlaces + 16 < kept ? second_ : load<Half>(suffix - shared + sizeof(Half));
  }

  void write(uint8_t* out) const {
    store(out, first_);
    store(out + sizeof(Half), second_);
  }

 private:
  using Half = int8_t __attribute__((vector_size(kSize / 2)));

  Half first_{};
  Half second_{};
};

void append_joined(const uint32_t* shared, const Column& suffixes, Column& out) {
  const size_t count = suffixes.length;
  size_t end = out.values.size();
  add_stored_text(out.values, lane_kernels().sum(shared, count) + suffixes.values.size());
  uint8_t* text = out.values.data();
  uint32_t* ends = add_text_rows(out, count);
  size_t last_length = 0;
  Head head;
  for (size_t row = 0; row < count; ++row) {
    require(shared[row] <= last_length, "a prefix is longer than the value before it");
    const std::string_view suffix = suffixes.text(row);
    head.advance(shared[row], suffix.data());
    if (shared[row] + suffix.size() <= Head::kSize) {
      head.write(text + end);
    } else {
      copy_with_slack(text + end, text + end - last_length, shared[row]);
      copy_with_slack(text + end + shared[row], suffix.data(), suffix.size());
    }
    last_length = shared[row] + suffix.size();
    end += last_length;
    ends[row] = static_cast<uint32_t>(end);
  }
}

// For a few values, which would make it grow several times.
Column column_with_room() {
  constexpr size_t kRoom = 768;
  Column column = {.offsets = Buffer(kRoom), .values = Buffer(kRoom)};
  clear_column({}, column);
  return column;
}

class PrefixIndex final : public PageIndex {
 public:
  PrefixIndex(const Decoder& suffixes, ByteReader& page, size_t rows)
      : shared_(page, rows), suffixes_(suffixes.index(page, rows)) {}

  void read(size_t first, size_t count, Column& out) const override {
    const size_t restart = first / kRestartInterval * kRestartInterval;
    PageLane shared;
    shared_.read(restart, first + count - restart, shared.data());

    // Only the earlier rows that gave the first value some of its bytes are read. What they share
    // moves up to stand before that of the wanted rows.
    std::array<size_t, kRestartInterval> givers;
    size_t num_givers = 0;
    uint32_t* chain = shared.data() + (first - restart);
    for (size_t row = first; *chain != 0;) {
      require(row-- != restart, "a prefix is longer than the value before it");
      if (shared[row - restart] >= *chain) continue;
      *--chain = shared[row - restart];
      givers[num_givers++] = row;
    }
    Column suffixes = column_with_room();
    for (size_t i = num_givers; i-- > 0;) suffixes_->read(givers[i], 1, suffixes);
    suffixes_->read(first, count, suffixes);
    if (num_givers == 0) return append_joined(chain, suffixes, out);
    Column joined = column_with_room();
    append_joined(chain, suffixes, joined);
    append_text_rows(joined, num_givers, count, out);
  }

  void prefetch(size_t row) const override {
    shared_.prefetch(row);
    suffixes_->prefetch(row);
  }

 private:
  LaneIndex shared_;
  std::unique_ptr<PageIndex> suffixes_;
};

class PrefixDecoder final : public Decoder {
 public:
  explicit PrefixDecoder(std::unique_ptr<Decoder> suffixes) : suffixes_(std::move(suffixes)) {}

  std::string name() const override { return "prefix+" + suffixes_->name(); }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    const Type bytes;
    PageLane shared;
    read_lane(page, wanted.rows, shared.data());
    Column suffixes = empty_column(bytes);
    suffixes_->decode(page, Selection::all(wanted.rows), suffixes);
    if (wanted.is_all()) return append_joined(shared.data(), suffixes, out);
    Column all = empty_column(bytes);
    append_joined(shared.data(), suffixes, all);
    PageLane rows;
    wanted.list(rows.data());
    append_rows(bytes, all, {rows.data(), wanted.count}, out);
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<PrefixIndex>(*suffixes_, page, rows);
  }

  size_t memory() const override { return suffixes_->memory(); }

 private:
  std::unique_ptr<Decoder> suffixes_;
};

}  // namespace

bool shares_prefixes(const Column& column) {
  if (column.length <= kPairsSampled) return false;
  // What far rows share too is no gain: a symbol table would catch it.
  size_t gained = 0;
  size_t total = 0;
  for (size_t i = 0; i < kPairsSampled; ++i) {
    const size_t row = 1 + i * (column.length - 1) / kPairsSampled;
    const std::string_view text = column.text(row);
    const size_t near = shared_prefix(column.text(row - 1), text);
    const size_t far = shared_prefix(column.text((row + column.length / 2) % column.length), text);
    const size_t common = std::min(near, far) * 7 / 8;
    gained += near - common;
    total += text.size() - common;
  }
  return gained >= kLeastUsefulPrefix * kPairsSampled && 3 * gained >= total;
}

std::unique_ptr<Encoder> encode_prefix(
    const Column& column, size_t page_rows,
    const std::function<std::unique_ptr<Encoder>(const Column&)>& encode_suffixes) {
  return std::make_unique<PrefixEncoder>(column, page_rows, encode_suffixes);
}

std::unique_ptr<Decoder> read_prefix(const Type& type, HeaderReader header) {
  return std::make_unique<PrefixDecoder>(read_decoder(type, header));
}

}  // namespace zebra
