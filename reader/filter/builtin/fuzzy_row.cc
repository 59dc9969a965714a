#include <algorithm>

#include "format/base/after_prefix.h"
#include "reader/filter/builtin/builtin.h"
#include "reader/filter/seek_hint.h"

namespace zebra {
namespace {

using Pattern = FuzzyRowFilter::Pattern;

bool is_free(const Pattern& pattern, size_t at) { return pattern.mask[at] != 0; }

// How many of the first bytes of `key` the pattern allows.
size_t matching_size(const Pattern& pattern, std::string_view key) {
  const size_t size = std::min(key.size(), pattern.key.size());
  size_t at = 0;
  while (at < size && (key[at] == pattern.key[at] || is_free(pattern, at))) ++at;
  return at;
}

// The nearest match beyond `key`, of the pattern's size. It works like an odometer whose wheels are
// the free bytes.
std::optional<std::string> next_match(const Pattern& pattern, std::string_view key, bool reversed) {
  const char first = reversed ? '\xFF' : '\0';
  const char last = reversed ? '\0' : '\xFF';
  const size_t at = matching_size(pattern, key);
  const bool key_is_below =
      at == key.size() || static_cast<uint8_t>(key[at]) < static_cast<uint8_t>(pattern.key[at]);
  std::string next(key.substr(0, at));
  if (key_is_below == reversed) {
    while (!next.empty() && (!is_free(pattern, next.size() - 1) || next.back() == last)) {
      next.pop_back();
    }
    if (next.empty()) return std::nullopt;
    next.back() = static_cast<char>(next.back() + (reversed ? -1 : 1));
  }
  while (next.size() < pattern.key.size()) {
    next += is_free(pattern, next.size()) ? first : pattern.key[next.size()];
  }
  return next;
}

}  // namespace

bool FuzzyRowFilter::matches(std::string_view key) const {
  return std::ranges::any_of(patterns, [&](const Pattern& pattern) {
    return matching_size(pattern, key) == pattern.key.size();
  });
}

std::optional<std::string> FuzzyRowFilter::next_key(std::string_view key, bool reversed) const {
  std::optional<std::string> nearest;
  for (const Pattern& pattern : patterns) {
    std::optional<std::string> next = next_match(pattern, key, reversed);
    if (next && reversed) next = after_prefix(std::move(*next));
    if (next && (!nearest || (reversed ? *next > *nearest : *next < *nearest))) {
      nearest = std::move(next);
    }
  }
  return nearest;
}

template <>
class State<FuzzyRowFilter> final : public StateOf<FuzzyRowFilter> {
 public:
  using StateOf::StateOf;

  static void prepare(FuzzyRowFilter& filter) {
    check_argument(!filter.patterns.empty(), "FuzzyRowFilter needs a key and a mask");
    for (const Pattern& pattern : filter.patterns) {
      check_argument(pattern.key.size() == pattern.mask.size(),
                     "a key and its mask in FuzzyRowFilter differ in length");
      check_argument(std::ranges::all_of(pattern.mask, [](char c) { return c == 0 || c == 1; }),
                     "a mask in FuzzyRowFilter holds only 0 (fixed) and 1 (free)");
    }
  }

  static FilterTraits traits(const FuzzyRowFilter&) { return kSeeking; }

  CellCode filter_cell(const Cell& cell) override {
    if (!matches_) matches_ = filter_.matches(cell.row);
    return *matches_ ? CellCode::Include : ordered_ ? CellCode::Seek : CellCode::NextRow;
  }

  bool hint(const Cell& cell, SeekHint& to) override {
    if (!next_ || (reversed_ ? cell.row < *next_ : cell.row >= *next_)) {
      next_ = filter_.next_key(cell.row, reversed_);
    }
    done_ = !next_;
    return next_ && hint_row(*next_, to);
  }

  bool filter_row() override { return matches_ == false; }
  void reset() override { matches_.reset(); }

 private:
  std::optional<bool> matches_;
  std::optional<std::string> next_;
};
template FilterPtr make_filter(FuzzyRowFilter);

}  // namespace zebra
