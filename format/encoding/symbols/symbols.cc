#include "format/encoding/symbols/symbols.h"

#include <algorithm>

#include "format/column/gather.h"
#include "format/column/text_column.h"
#include "format/encoding/plain.h"
#include "format/encoding/symbols/training.h"
#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

// Tables of less text are not kept, which bounds their memory however many columns there are.
constexpr size_t kLeastTextRemembered = size_t{512} << 10;
constexpr double kTolerableLoss = 1.08;
constexpr size_t kPlacesProbed = 8;
constexpr size_t kBytesProbed = 2048;

class SymbolsEncoder final : public Encoder {
 public:
  SymbolsEncoder(const Column& column, std::shared_ptr<const TrainedSymbols> trained)
      : column_(column), trained_(std::move(trained)) {}

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Symbols);
    write_embedded(*encode_plain(trained_->symbols), trained_->symbols.length, out);
  }

  void write_page(size_t first, size_t count, Buffer& out) override {
    PageLane counts;
    trained_->table.encode(column_, first, count, counts.data(), codes_);
    auto* codes = codes_.as<uint32_t>();
    const size_t total = codes_.size() / sizeof(uint32_t);
    const std::vector<uint32_t>& stored = trained_->stored_codes;
    lane_kernels().look_up(stored.data(), stored.size(), codes, total, codes);
    counts_lane_.write(counts.data(), count, out);
    codes_lane_.write(codes, total, out);
  }

 private:
  const Column& column_;
  std::shared_ptr<const TrainedSymbols> trained_;
  Buffer codes_;
  LaneWriter counts_lane_;
  LaneWriter codes_lane_;
};

// Room for some codes, behind an entry that `append_symbols` needs.
class Codes {
 public:
  explicit Codes(size_t count) : memory_((kPackedColumns + count) * sizeof(uint32_t)) {}
  uint32_t* data() { return memory_.as<uint32_t>() + kPackedColumns; }

 private:
  Buffer memory_;
};

// Appends `rows` texts. `ends` tells where the codes of each end.
void append_symbols(const Gatherer& symbols, Codes& codes, const uint32_t* ends, size_t rows,
                    Column& out) {
  const size_t total = rows == 0 ? 0 : ends[rows - 1];
  // The entry before the codes tells where the text starts, and they become where each ends.
  uint32_t* text_ends = codes.data();
  text_ends[-1] = static_cast<uint32_t>(out.values.size());
  symbols.append_text(codes.data(), total, out.values, text_ends);
  lane_kernels().look_up(text_ends - 1, total + 1, ends, rows, add_text_rows(out, rows));
}

class SymbolsIndex final : public PageIndex {
 public:
  SymbolsIndex(const Gatherer& symbols, ByteReader& page, size_t rows)
      : symbols_(symbols), counts_(page, rows), codes_(page, counts_.total()) {
    require(counts_.total() <= kMaxChunkBytes, "it holds more text than a chunk can");
  }

  void read(size_t first, size_t count, Column& out) const override {
    PageLane ends;
    const uint32_t start = counts_.read(first, count, ends.data());
    Codes codes(ends[count - 1]);
    codes_.read(start, ends[count - 1], codes.data());
    append_symbols(symbols_, codes, ends.data(), count, out);
  }

  void prefetch(size_t row) const override {
    const uint32_t near = counts_.prefetch(row);
    if (near < counts_.total()) codes_.prefetch(near);
  }

 private:
  const Gatherer& symbols_;
  LengthIndex counts_;
  LaneIndex codes_;
};

class SymbolsDecoder final : public Decoder {
 public:
  explicit SymbolsDecoder(Column symbols) : symbols_(std::move(symbols)), gatherer_({}, symbols_) {}

  std::string name() const override { return "symbols"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    const LaneKernels& kernels = lane_kernels();
    PageLane counts;
    read_lane(page, wanted.rows, counts.data());
    const size_t total = kernels.sum(counts.data(), wanted.rows);
    require(total <= kMaxChunkBytes, "it holds more text than a chunk can");
    require_lane(page, total);
    Codes codes(total);
    if (wanted.is_all()) {
      read_lane(page, total, codes.data());
    } else {
      read_wanted_codes(page, wanted, counts.data(), total, codes.data());
      kernels.select(counts.data(), wanted.rows, wanted.bits, counts.data());
    }
    kernels.running_sums(counts.data(), wanted.count, 0, counts.data());
    append_symbols(gatherer_, codes, counts.data(), wanted.count, out);
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<SymbolsIndex>(gatherer_, page, rows);
  }

  size_t memory() const override { return gatherer_.memory(); }

 private:
  static void read_wanted_codes(ByteReader& page, const Selection& wanted, const uint32_t* counts,
                                size_t total, uint32_t* out) {
    Buffer all(total * sizeof(uint32_t));
    read_lane(page, total, all.as<uint32_t>());
    PageLane ends;
    lane_kernels().running_sums(counts, wanted.rows, 0, ends.data());
    size_t kept = 0;
    for_each_bit(wanted.bits, wanted.rows, true, [&](size_t row) {
      copy_with_slack(out + kept, all.as<uint32_t>() + ends[row] - counts[row],
                      counts[row] * sizeof(uint32_t));
      kept += counts[row];
    });
  }

  Column symbols_;
  Gatherer gatherer_;
};

double codes_per_byte(const SymbolTable& table, const Column& column) {
  Column probe = empty_column({});
  for (size_t place = 0; place < kPlacesProbed; ++place) {
    size_t row = place * column.length / kPlacesProbed;
    const size_t last_row = std::min(column.length, row + kMaxPageRows / kPlacesProbed);
    for (; row < last_row && probe.values.size() < (place + 1) * kBytesProbed; ++row) {
      append_text(probe, column.text(row).substr(0, kBytesProbed));
    }
  }
  PageLane counts;
  Buffer codes;
  table.encode(probe, 0, probe.length, counts.data(), codes);
  const size_t count = codes.size() / sizeof(uint32_t);
  return static_cast<double>(count) / static_cast<double>(probe.values.size() + 1);
}

std::shared_ptr<const TrainedSymbols> recall_or_train(const Column& column, SymbolMemory& memory) {
  const std::lock_guard lock(memory.mutex);
  if (memory.table == nullptr ||
      codes_per_byte(memory.table->table, column) > kTolerableLoss * memory.codes_per_byte) {
    memory.table = std::make_shared<TrainedSymbols>(train_symbols(column));
    memory.codes_per_byte = codes_per_byte(memory.table->table, column);
  }
  return column.values.size() >= kLeastTextRemembered ? memory.table : std::move(memory.table);
}

}  // namespace

std::unique_ptr<Encoder> encode_symbols(const Column& column, SymbolMemory* memory) {
  return std::make_unique<SymbolsEncoder>(
      column, memory != nullptr ? recall_or_train(column, *memory)
                                : std::make_shared<TrainedSymbols>(train_symbols(column)));
}

std::unique_ptr<Decoder> read_symbols(const Type& /*type*/, HeaderReader header) {
  Column symbols = read_embedded({}, header, kMaxSymbolCodes);
  require(symbols.length != 0 && length_extremes(symbols).max <= kMaxSymbolLength,
          "its symbols are missing or too long");
  return std::make_unique<SymbolsDecoder>(std::move(symbols));
}

}  // namespace zebra
