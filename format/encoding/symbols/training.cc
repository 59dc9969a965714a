#include "format/encoding/symbols/training.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/encoding/page_size.h"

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
constexpr double kLeastBitsForGrowth = 3;
constexpr size_t kLeastTextPerByteForGrowth = 8;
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

// Calls `visit(codes, rest)` for each code of `sample`, with what is left of its value from there.
template <typename Visit>
void for_each_code(const SymbolTable& table, const Column& sample, Visit visit) {
  Buffer codes;
  for (size_t first = 0; first < sample.length; first += kMaxPageRows) {
    const size_t count = std::min(kMaxPageRows, sample.length - first);
    PageLane counts;
    table.encode(sample, first, count, counts.data(), codes);
    const uint32_t* code = codes.as<uint32_t>();
    for (size_t row = first; row < first + count; ++row) {
      for (std::string_view rest = sample.text(row); !rest.empty(); ++code) {
        visit(code, rest);
        rest.remove_prefix(table.length(*code));
      }
    }
  }
}

struct Uses {
  void add(const Uses& more) {
    all += more.all;
    at_end += more.at_end;
  }

  uint32_t all = 0;
  uint32_t at_end = 0;  // Of a value.
};

Uses one_use(size_t length, std::string_view rest) { return {1, length == rest.size() ? 1U : 0U}; }

class Candidates {
 public:
  explicit Candidates(size_t sample_bytes)
      : symbols_(sample_bytes / 32),
        seen_(make_bits(std::bit_ceil(4 * sample_bytes), false)),
        seen_shift_(64 - std::countr_zero(8 * seen_.size())) {}

  // Most pairs come only once, so the first use of each only sets a bit.
  void count_pair(std::string_view text, const Uses& use) {
    const size_t bit = Symbol::from(text.data(), text.size()).hash() >> seen_shift_;
    if (!get_bit(seen_.data(), bit)) return put_bit(seen_.data(), bit, true);
    const size_t known = tallies_.size();
    count(text, use);
    if (tallies_.size() != known) tallies_.back().uses.add(use);
  }

  // `text` has the slack of a Symbol.
  void count(std::string_view text, const Uses& uses) {
    if (text.size() < 2 || text.back() == 0) return;
    const uint32_t id = symbols_.insert(Symbol::from(text.data(), text.size()));
    if (id == tallies_.size()) tallies_.push_back({id, static_cast<uint32_t>(text.size())});
    tallies_[id].uses.add(uses);
  }

  // A symbol counts mostly by its uses, less what chance would give it in a sample.
  SymbolTable best(size_t capacity) && {
    std::vector<uint64_t> ranked;
    for (const auto [id, length, uses] : tallies_) {
      if (uses.all >= kLeastUses)
        ranked.push_back(uint64_t{2 * uses.all - 3} * (length + 16) << 32 | id);
    }
    std::ranges::sort(ranked, std::greater());
    SymbolTable table(std::min(capacity, std::bit_ceil(kByteCodes + ranked.size())));
    for (const uint64_t entry : ranked) {
      const auto [id, length, uses] = tallies_[static_cast<uint32_t>(entry)];
      const bool mostly_at_end = 4 * uses.at_end >= 3 * uses.all;
      if (!table.add(symbols_.key(id), mostly_at_end) && uses.at_end >= kLeastUses)
        table.add(symbols_.key(id), true);
    }
    return table;
  }

 private:
  struct Tally {
    uint32_t id;
    uint32_t length;
    Uses uses;
  };

  KeyTable<Symbol> symbols_;
  std::vector<Tally> tallies_;
  Buffer seen_;
  int seen_shift_;
};

// Pairs of symbols are slow to find where words begin and end, so this offers each word, with the
// space behind it.
void count_words(const Column& sample, Candidates& candidates) {
  for (size_t row = 0; row < sample.length; ++row) {
    std::string_view rest = sample.text(row);
    for (size_t space = 0; (space = rest.find(' ')) != std::string_view::npos;
         rest.remove_prefix(space + 1)) {
      if (space < kMaxSymbolLength) candidates.count_pair(rest.substr(0, space + 1), {1, 0});
    }
  }
}

SymbolTable improved(const SymbolTable& table, const Column& sample, size_t capacity) {
  Candidates candidates(sample.values.size());
  std::vector<Uses> uses(table.num_codes());
  size_t num_codes = 0;
  for_each_code(table, sample, [&](const uint32_t* code, std::string_view rest) {
    const size_t length = table.length(*code);
    ++num_codes;
    uses[*code].add(one_use(length, rest));
    if (length >= std::min(rest.size(), kMaxSymbolLength)) return;
    const size_t pair = std::min(length + table.length(code[1]), kMaxSymbolLength);
    candidates.count_pair(rest.substr(0, pair), one_use(pair, rest));
  });
  const bool is_full = 2 * table.num_codes() > kFirstCapacity;
  if (is_full && sample.values.size() < kShortSymbolBytes * num_codes)
    count_words(sample, candidates);
  for (uint32_t code = kByteCodes; code < uses.size(); ++code) {
    if (uses[code].all != 0) candidates.count(table.text(code), uses[code]);
  }
  return std::move(candidates).best(capacity);
}

// How a table does on a sample that it has not seen.
struct Trial {
  Trial(SymbolTable tried, const Column& sample, size_t text_size)
      : table(std::move(tried)), uses(table.num_codes()) {
    for_each_code(table, sample, [&](const uint32_t* code, std::string_view) { ++uses[*code]; });
    double table_bits = 0;
    for (uint32_t code = 0; code < uses.size(); ++code) table_bits += 8.0 * table.length(code);
    const double code_bits = static_cast<double>(std::bit_width(uses.size() - 1)) *
                             std::reduce(uses.begin(), uses.end());
    bits_per_byte = code_bits / static_cast<double>(sample.values.size()) +
                    table_bits / static_cast<double>(text_size);
  }

  SymbolTable table;
  std::vector<uint32_t> uses;
  double bits_per_byte;
};

TrainedSymbols most_used_first(Trial trial) {
  const size_t size = trial.uses.size();
  std::vector<uint64_t> ranked(size);
  for (size_t code = 0; code < size; ++code)
    ranked[code] = uint64_t{~trial.uses[code]} << 32 | code;
  std::ranges::sort(ranked);
  TrainedSymbols trained = {std::move(trial.table), std::vector<uint32_t>(size), empty_column({})};
  for (const uint64_t entry : ranked) {
    const auto code = static_cast<uint32_t>(entry);
    trained.stored_codes[code] = static_cast<uint32_t>(trained.symbols.length);
    append_text(trained.symbols, trained.table.text(code));
  }
  return trained;
}

}  // namespace

TrainedSymbols train_symbols(const Column& text) {
  const size_t size = text.values.size();
  size_t sample_bytes = std::clamp(size / kTextPerSampledByte, kMinSampleBytes, kMaxSampleBytes);
  Sampler sampler(text);
  SymbolTable first(kByteCodes);
  for (const size_t eighths : kEighthsOfSample) {
    first = improved(first, sampler.draw(sample_bytes * eighths / 8), kFirstCapacity);
  }
  const Column unseen = sampler.draw(sample_bytes / 2);
  Trial best(std::move(first), unseen, size);
  for (size_t capacity = 2 * kFirstCapacity; capacity <= kMaxSymbolCodes; capacity *= 2) {
    sample_bytes *= 2;
    if (best.bits_per_byte < kLeastBitsForGrowth ||
        sample_bytes > size / kLeastTextPerByteForGrowth)
      break;
    Trial larger(improved(best.table, sampler.draw(sample_bytes), capacity), unseen, size);
    if (larger.bits_per_byte > (1 - kLeastGainOfGrowth) * best.bits_per_byte) break;
    best = std::move(larger);
  }
  return most_used_first(std::move(best));
}

}  // namespace zebra
