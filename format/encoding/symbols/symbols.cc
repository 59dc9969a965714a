#include "format/encoding/symbols/symbols.h"

#include <algorithm>

#include "format/column/gather.h"
#include "format/column/text_column.h"
#include "format/encoding/heaviest_first.h"
#include "format/encoding/plain.h"
#include "format/encoding/symbols/training.h"
#include "format/encoding/symbols/word_finder.h"
#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

// Tables of less text are not kept, which bounds their memory however many columns there are.
constexpr size_t kLeastTextRemembered = size_t{512} << 10;
constexpr double kTolerableLoss = 1.08;
constexpr size_t kPlacesProbed = 8;
constexpr size_t kRowsProbed = 512;
constexpr size_t kBytesProbed = 2048;

// Most values hold a shorter one.
constexpr size_t kShortestWordSifted = 3;

// With more, a sample has misled, and the codes would take more room than the text.
constexpr double kMostCodesPerByte = 0.85;

// Enough to tell the common symbols from the rare ones.
constexpr size_t kUsesCountedPerSymbol = 64;

class SymbolsEncoder final : public Encoder {
 public:
  SymbolsEncoder(const SymbolTable& table, CutText cut)
      : cut_(std::move(cut)), starts_((cut_.counts().size() + 1) * sizeof(uint32_t)) {
    starts_.as<uint32_t>()[0] = 0;
    lane_kernels().running_sums(cut_.counts().data(), cut_.counts().size(), 0,
                                starts_.as<uint32_t>() + 1);
    number_by_use(table);
  }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Symbols);
    write_embedded(*encode_plain(symbols_), symbols_.length, out);
  }

  void write_page(size_t first, size_t count, Buffer& out) override {
    counts_lane_.write(cut_.counts().data() + first, count, out);
    const uint32_t* starts = starts_.as<uint32_t>() + first;
    for (size_t at = starts[0]; at < starts[count]; at += kVectorSize) {
      const size_t end = std::min<size_t>(at + kVectorSize, starts[count]);
      Vector stored;
      uint32_t* next = stored.data();
      cut_.for_each_stretch(at, end, [&](std::span<const uint16_t> codes) {
#pragma GCC unroll 8
        for (const uint16_t code : codes) *next++ = stored_codes_[code];
      });
      codes_lane_.write(stored.data(), end - at, out);
    }
  }

  bool borrows_column() const override { return false; }

 private:
  // The most used come first, and so pack into few bits.
  void number_by_use(const SymbolTable& table) {
    const size_t stride = cut_.num_codes() / (kUsesCountedPerSymbol * table.num_codes()) | 1;
    std::vector<uint32_t> uses(table.num_codes());
    cut_.for_each_stretch(0, cut_.num_codes(), [&](std::span<const uint16_t> codes) {
      for (size_t i = 0; i < codes.size(); i += stride) ++uses[codes[i]];
    });
    stored_codes_.resize(uses.size());
    for (const uint32_t code : heaviest_first(uses)) {
      if (uses[code] == 0 && stride == 1) break;
      stored_codes_[code] = static_cast<uint16_t>(symbols_.length);
      append_text(symbols_, table.text(code));
    }
  }

  CutText cut_;
  Buffer starts_;  // Of each row's codes, and then their end.
  std::vector<uint16_t> stored_codes_;
  Column symbols_ = empty_column({});  // By stored code.
  LaneWriter counts_lane_;
  LaneWriter codes_lane_;
};

// Room for some codes, behind an entry for what comes before the first.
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

// The lanes of one page.
class CodedTexts {
 public:
  CodedTexts(ByteReader& page, size_t rows) : rows_(rows), codes_(read_counts(page)) {
    read_lane(page, total_, codes_.data());
  }

  // Clears the bits of the rows in which `finder` finds nothing.
  void sift(const WordFinder& finder, uint8_t* bits) {
    const LaneKernels& kernels = lane_kernels();
    Codes starts(total_);
    starts.data()[-1] = 0;
    finder.count_starts(codes_.data(), total_, starts.data());
    PageLane before;  // Each row, and then the end.
    before[0] = 0;
    kernels.look_up(starts.data() - 1, total_ + 1, ends_.data(), rows_, before.data() + 1);
    kernels.subtract(before.data() + 1, before.data(), rows_, before.data());
    Buffer holders = make_bits(rows_, false);
    kernels.mark_inside(before.data(), rows_, 1, UINT32_MAX - 1, holders.data());
    and_bits(bits, holders.data(), rows_);
  }

  void append(const Gatherer& symbols, const Selection& wanted, Column& out) && {
    if (wanted.is_all()) return append_symbols(symbols, codes_, ends_.data(), rows_, out);
    Codes kept(total_);
    PageLane kept_ends;
    uint32_t end = 0;
    uint32_t* next_end = kept_ends.data();
    for_each_bit(wanted.bits, rows_, true, [&](size_t row) {
      const uint32_t start = row == 0 ? 0 : ends_[row - 1];
      copy_with_slack(kept.data() + end, codes_.data() + start,
                      (ends_[row] - start) * sizeof(uint32_t));
      *next_end++ = end += ends_[row] - start;
    });
    append_symbols(symbols, kept, kept_ends.data(), wanted.count, out);
  }

 private:
  size_t read_counts(ByteReader& page) {
    read_lane(page, rows_, ends_.data());
    total_ = lane_kernels().sum(ends_.data(), rows_);
    require(total_ <= kMaxChunkBytes, "it holds more text than a chunk can");
    require_lane(page, total_);
    lane_kernels().running_sums(ends_.data(), rows_, 0, ends_.data());
    return total_;
  }

  PageLane ends_;  // Of each row's codes.
  size_t rows_;
  size_t total_;
  Codes codes_;
};

class SymbolsSieve final : public Sieve {
 public:
  SymbolsSieve(const Gatherer& symbols, WordFinder finder)
      : symbols_(symbols), finder_(std::move(finder)) {}

  void decode(ByteReader& page, size_t rows, uint8_t* bits, Column& out) const override {
    CodedTexts texts(page, rows);
    texts.sift(finder_, bits);
    std::move(texts).append(symbols_, Selection::of(bits, rows), out);
  }

 private:
  const Gatherer& symbols_;
  WordFinder finder_;
};

class SymbolsDecoder final : public Decoder {
 public:
  explicit SymbolsDecoder(Column symbols) : symbols_(std::move(symbols)), gatherer_({}, symbols_) {}

  std::string name() const override { return "symbols"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    CodedTexts(page, wanted.rows).append(gatherer_, wanted, out);
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<SymbolsIndex>(gatherer_, page, rows);
  }

  std::unique_ptr<Sieve> sieve(std::string_view word) const override {
    if (word.size() < kShortestWordSifted) return nullptr;
    return std::make_unique<SymbolsSieve>(gatherer_, WordFinder(symbols_, word));
  }

  size_t memory() const override { return gatherer_.memory(); }

 private:
  Column symbols_;
  Gatherer gatherer_;
};

double codes_per_byte(const SymbolTable& table, const Column& column) {
  Column probe = empty_column({});
  for (size_t place = 0; place < kPlacesProbed; ++place) {
    size_t row = place * column.length / kPlacesProbed;
    const size_t last_row = std::min(column.length, row + kRowsProbed);
    for (; row < last_row && probe.values.size() < (place + 1) * kBytesProbed; ++row) {
      append_text(probe, column.text(row).substr(0, kBytesProbed));
    }
  }
  return static_cast<double>(table.cut(probe, 1).num_codes()) /
         static_cast<double>(probe.values.size() + 1);
}

}  // namespace

std::shared_ptr<const SymbolTable> find_symbols(const Column& column, SymbolMemory* memory,
                                                size_t threads) {
  const auto train = [&] { return std::make_shared<SymbolTable>(train_symbols(column, threads)); };
  if (memory == nullptr) return train();
  std::unique_lock lock(memory->mutex, std::try_to_lock);
  if (!lock) JobQueue::lend_core([&] { lock.lock(); });  // To whoever is training.
  if (memory->table != nullptr &&
      codes_per_byte(*memory->table, column) <= kTolerableLoss * memory->codes_per_byte) {
    return memory->table;
  }
  if (column.values.size() < kLeastTextRemembered) return train();
  memory->table = train();
  memory->codes_per_byte = codes_per_byte(*memory->table, column);
  return memory->table;
}

double estimate_symbol_bits(const SymbolTable& table, const Column& sample) {
  const CutText cut = table.cut(sample, 1);
  const size_t count = cut.num_codes();
  Buffer codes(count * sizeof(uint32_t));
  std::ranges::copy(cut.all_codes(), codes.as<uint32_t>());
  return estimate_lane_bits(cut.counts().data(), sample.length) +
         estimate_lane_bits(codes.as<uint32_t>(), count) * static_cast<double>(count) /
             static_cast<double>(sample.length);
}

std::unique_ptr<Encoder> encode_symbols(const SymbolTable& table, const Column& column,
                                        size_t threads) {
  CutText cut = table.cut(column, threads);
  const auto bytes = static_cast<double>(column.values.size());
  if (static_cast<double>(cut.num_codes()) > kMostCodesPerByte * bytes) return encode_plain(column);
  return std::make_unique<SymbolsEncoder>(table, std::move(cut));
}

std::unique_ptr<Decoder> read_symbols(const Type& /*type*/, HeaderReader header) {
  Column symbols = read_embedded({}, header, kMaxSymbolCodes);
  require(symbols.length != 0 && length_extremes(symbols).max <= kMaxSymbolLength,
          "its symbols are missing or too long");
  return std::make_unique<SymbolsDecoder>(std::move(symbols));
}

}  // namespace zebra
