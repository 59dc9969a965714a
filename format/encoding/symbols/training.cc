#include "format/encoding/symbols/training.h"

#include <algorithm>

#include "format/column/text_column.h"
#include "format/encoding/page_size.h"

namespace zebra {
namespace {

constexpr size_t kMinSampleBytes = size_t{4} << 10;
constexpr size_t kMaxSampleBytes = size_t{192} << 10;
constexpr size_t kTextPerSampledByte = 24;
constexpr size_t kLongestPiece = 256;
constexpr uint32_t kLeastUses = 2;

// The eighths of the sample that each round reads. Short symbols show in little text.
constexpr std::array<size_t, 6> kRoundShares = {1, 2, 3, 4, 8, 8};

// Pieces from all over the text, in an order of which any beginning is a fair sample.
Column draw_sample(const Column& text) {
  const size_t total = text.values.size();
  const size_t wanted = std::clamp(total / kTextPerSampledByte, kMinSampleBytes, kMaxSampleBytes);
  const uint32_t* offsets = text_offsets(text);
  Column sample = empty_column({});
  uint32_t position = 0;
  while (sample.values.size() < wanted) {
    position += 0x9E3779B9;  // The golden ratio spreads the places evenly.
    const size_t start = position * total >> 32;
    size_t row = row_holding(text, start);
    const size_t skipped = (start - offsets[row]) / kLongestPiece * kLongestPiece;
    const size_t end = sample.values.size() + kLongestPiece;
    append_text(sample, text.text(row).substr(skipped, kLongestPiece));
    for (++row; row < text.length && sample.values.size() < end && offsets[row] != offsets[row + 1];
         ++row) {
      append_text(sample, text.text(row).substr(0, kLongestPiece));
    }
  }
  return sample;
}

class Candidates {
 public:
  explicit Candidates(size_t expected) : symbols_(expected) {}

  // Counts the symbol at the start of `rest`, the rest of a value.
  void count(std::string_view rest, size_t length) {
    if (length < 2 || rest[length - 1] == 0) return;
    const uint32_t id = symbols_.insert(Symbol::from(rest.data(), length));
    if (id == tallies_.size())
      tallies_.push_back({.id = id, .length = static_cast<uint32_t>(length)});
    ++tallies_[id].uses;
    tallies_[id].uses_at_end += length == rest.size() ? 1 : 0;
  }

  // A symbol counts mostly by its uses, less what chance would give it in a sample.
  SymbolTable best() && {
    std::erase_if(tallies_, [&](const Tally& tally) { return tally.uses < kLeastUses; });
    std::ranges::sort(tallies_, std::greater(), [](const Tally& tally) {
      return uint64_t{2 * tally.uses - 3} * (tally.length + 16) << 32 | tally.id;
    });
    SymbolTable table;
    for (const Tally& tally : tallies_) {
      const Symbol& symbol = symbols_.key(tally.id);
      const bool mostly_at_end = 4 * tally.uses_at_end >= 3 * tally.uses;
      if (!table.add(symbol, mostly_at_end) && tally.uses_at_end >= kLeastUses)
        table.add(symbol, true);
    }
    return table;
  }

 private:
  struct Tally {
    uint32_t id;
    uint32_t length;
    uint32_t uses = 0;
    uint32_t uses_at_end = 0;
  };

  KeyTable<Symbol> symbols_;
  std::vector<Tally> tallies_;
};

void count_symbols(const SymbolTable& table, const Column& sample, size_t rows,
                   Candidates& candidates) {
  Buffer codes;
  for (size_t first = 0; first < rows; first += kMaxPageRows) {
    const size_t count = std::min(kMaxPageRows, rows - first);
    PageLane counts;
    table.encode(sample, first, count, counts.data(), codes);
    const uint32_t* code = codes.as<uint32_t>();
    for (size_t row = 0; row < count; ++row) {
      for (std::string_view rest = sample.text(first + row); !rest.empty(); ++code) {
        const size_t length = table.length(*code);
        candidates.count(rest, length);
        if (length < std::min(rest.size(), kMaxSymbolLength)) {
          candidates.count(rest, std::min(length + table.length(code[1]), kMaxSymbolLength));
        }
        rest.remove_prefix(length);
      }
    }
  }
}

}  // namespace

SymbolTable train_symbols(const Column& text) {
  const Column sample = draw_sample(text);
  SymbolTable table;
  for (const size_t share : kRoundShares) {
    Candidates candidates(sample.values.size() * share / 64);
    count_symbols(table, sample, ceil_div(sample.length * share, 8), candidates);
    table = std::move(candidates).best();
  }
  return table;
}

}  // namespace zebra
