#include "format/encoding/symbols/training.h"

#include <algorithm>
#include <bit>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/encoding/heaviest_first.h"
#include "format/encoding/key_table.h"
#include "format/encoding/symbols/pairs.h"

namespace zebra {
namespace {

constexpr uint32_t kLeastUses = 2;

// The first table is learnt in rounds, whose samples grow to this share of the text, within bounds.
// Short symbols show in little text.
constexpr size_t kFirstCapacity = 4096;
constexpr size_t kTextPerSampledByte = 24;
constexpr size_t kMinSampleBytes = size_t{4} << 10;
constexpr size_t kMaxSampleBytes = size_t{192} << 10;
constexpr std::array<size_t, 7> kEighthsOfSample = {1, 1, 2, 3, 4, 8, 8};

// Then each round doubles the table and the sample, if the text takes many bits and there is
// enough.
constexpr double kLeastBitsForGrowth = 2.5;
constexpr size_t kLeastTextPerByteForGrowth = 5;
constexpr double kLeastGainOfGrowth = 0.015;

// If a full table takes fewer bytes a code, it has missed the words.
constexpr size_t kShortSymbolBytes = 4;

// Gives pieces from all over a text, and others at each call.
class Sampler {
 public:
  explicit Sampler(const Column& text) : text_(text) {}

  Column draw(size_t bytes) {
    const uint32_t* offsets = text_offsets(text_);
    Column sample = empty_column({});
    sample.values.reserve(bytes + 2 * kLongestPiece);
    while (sample.values.size() < bytes) {
      position_ += 0x9E3779B9;  // The golden ratio spreads the places evenly.
      const size_t start = position_ * text_.values.size() >> 32;
      size_t row = row_holding(text_, start);
      const size_t skipped = (start - offsets[row]) / kLongestPiece * kLongestPiece;
      const size_t end = sample.values.size() + kLongestPiece;
      append_text(sample, text_.text(row).substr(skipped, kLongestPiece));
      for (++row;
           row < text_.length && sample.values.size() < end && offsets[row] != offsets[row + 1];
           ++row) {
        append_text(sample, text_.text(row).substr(0, kLongestPiece));
      }
    }
    return sample;
  }

 private:
  const Column& text_;
  uint32_t position_ = 0;
};

class Candidates {
 public:
  explicit Candidates(size_t expected) : symbols_(expected) { tallies_.reserve(expected); }

  size_t size() const { return tallies_.size(); }

  // `text` has the slack of a Symbol.
  void count(std::string_view text, const Uses& uses) {
    if (text.size() < 2 || text.back() == 0) return;
    const uint32_t id = symbols_.insert(Symbol::from(text.data(), text.size()));
    if (id == tallies_.size()) tallies_.push_back({static_cast<uint32_t>(text.size())});
    tallies_[id].uses.add(uses);
  }

  // A symbol counts mostly by its uses, less what chance would give it in a sample.
  SymbolTable best(size_t capacity) const {
    std::vector<uint32_t> gains(size());
    std::ranges::transform(tallies_, gains.begin(), [](const Tally& tally) {
      return tally.uses.all < kLeastUses ? 0 : (2 * tally.uses.all - 3) * (tally.length + 16);
    });
    SymbolTable table(std::min(capacity, std::bit_ceil(kByteCodes + size())));
    for (const uint32_t id : heaviest_first(gains)) {
      if (gains[id] == 0 || table.num_codes() == capacity) break;
      const Uses& uses = tallies_[id].uses;
      const bool mostly_at_end = 4 * uses.at_end >= 3 * uses.all;
      if (!table.add(symbols_.key(id), mostly_at_end) && uses.at_end >= kLeastUses)
        table.add(symbols_.key(id), true);
    }
    return table;
  }

 private:
  struct Tally {
    uint32_t length;
    Uses uses;
  };

  KeyTable<Symbol> symbols_;
  std::vector<Tally> tallies_;
};

// Pairs of symbols are slow to find where words begin and end, so this offers each word, with the
// space behind it.
void count_words(const Column& sample, Candidates& candidates) {
  // Many come only once, so the first use of each only sets a bit.
  Buffer seen = make_bits(std::bit_ceil(4 * sample.values.size()), false);
  const int shift = 64 - std::countr_zero(8 * seen.size());
  const auto count = [&](std::string_view word) {
    const size_t bit = Symbol::from(word.data(), word.size()).hash() >> shift;
    if (!get_bit(seen.data(), bit)) return put_bit(seen.data(), bit, true);
    const size_t known = candidates.size();
    candidates.count(word, {.all = 1});
    if (candidates.size() != known) candidates.count(word, {.all = 1});
  };
  for (size_t row = 0; row < sample.length; ++row) {
    std::string_view rest = sample.text(row);
    for (size_t space = 0; (space = rest.find(' ')) != std::string_view::npos;
         rest.remove_prefix(space + 1)) {
      if (space < kMaxSymbolLength) count(rest.substr(0, space + 1));
    }
  }
}

void count_pair(const SymbolTable& table, const Pair& pair, Candidates& candidates) {
  const size_t first_length = table.length(pair.first);
  if (first_length == kMaxSymbolLength) return;
  std::array<char, 2 * sizeof(Symbol)> joined;
  store(joined.data(), table.symbol(pair.first));
  store(joined.data() + first_length, table.symbol(pair.second));
  const size_t length = first_length + table.length(pair.second);
  candidates.count({joined.data(), std::min(length, kMaxSymbolLength)},
                   {pair.uses.all, length <= kMaxSymbolLength ? pair.uses.at_end : 0});
}

SymbolTable improved(const SymbolTable& table, const Column& sample, size_t capacity,
                     size_t threads) {
  const CutText cut = table.cut(sample, threads);
  const auto [uses, pairs] = count_usage(cut, table.num_codes());
  Candidates candidates(pairs.size() + uses.size());
  for (uint32_t code = kByteCodes; code < uses.size(); ++code) {
    if (uses[code].all != 0) candidates.count(table.text(code), uses[code]);
  }
  for (const Pair& pair : pairs) count_pair(table, pair, candidates);
  const bool is_full = 2 * table.num_codes() > kFirstCapacity;
  if (is_full && sample.values.size() < kShortSymbolBytes * cut.num_codes())
    count_words(sample, candidates);
  return candidates.best(capacity);
}

// What a text of that size would take with the table, going by a sample that it has not seen.
double bits_per_byte(const SymbolTable& table, const Column& sample, size_t text_size) {
  size_t table_bytes = 0;
  for (uint32_t code = 0; code < table.num_codes(); ++code) table_bytes += table.length(code);
  const size_t code_bits = std::bit_width(table.num_codes() - 1) * table.cut(sample, 1).num_codes();
  return static_cast<double>(code_bits) / static_cast<double>(sample.values.size()) +
         8.0 * static_cast<double>(table_bytes) / static_cast<double>(text_size);
}

}  // namespace

SymbolTable train_symbols(const Column& text, size_t threads) {
  const size_t size = text.values.size();
  size_t sample_bytes = std::clamp(size / kTextPerSampledByte, kMinSampleBytes, kMaxSampleBytes);
  Sampler sampler(text);
  SymbolTable best(kByteCodes);
  for (const size_t eighths : kEighthsOfSample) {
    best = improved(best, sampler.draw(sample_bytes * eighths / 8), kFirstCapacity, threads);
  }
  const auto has_text_to_grow = [&] {
    return 2 * sample_bytes <= size / kLeastTextPerByteForGrowth;
  };
  if (!has_text_to_grow()) return best;
  const Column unseen = sampler.draw(sample_bytes / 2);
  double best_bits = bits_per_byte(best, unseen, size);
  for (size_t capacity = 2 * kFirstCapacity;
       capacity <= kMaxSymbolCodes && best_bits >= kLeastBitsForGrowth && has_text_to_grow();
       capacity *= 2) {
    sample_bytes *= 2;
    SymbolTable larger = improved(best, sampler.draw(sample_bytes), capacity, threads);
    const double bits = bits_per_byte(larger, unseen, size);
    if (bits > (1 - kLeastGainOfGrowth) * best_bits) break;
    best = std::move(larger);
    best_bits = bits;
  }
  return best;
}

}  // namespace zebra
