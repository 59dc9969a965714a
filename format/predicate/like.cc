#include "format/predicate/like.h"

#include <string>
#include <vector>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/predicate/search_kernels.h"

namespace zebra {
namespace {

class Pattern {
 public:
  explicit Pattern(const Like& like) {
    const std::string& text = like.pattern;
    std::string literal;
    const auto end_literal = [&] {
      if (literal.size() > longest_literal_.size()) longest_literal_.swap(literal);
      literal.clear();
    };
    for (size_t i = 0; i < text.size(); ++i) {
      const bool escaped = text[i] == like.escape && i + 1 < text.size();
      const char next = text[escaped ? ++i : i];
      if (escaped || (next != '%' && next != '_')) {
        steps_.push_back(static_cast<uint8_t>(next));
        literal += next;
      } else {
        end_literal();
        if (next == '_' || steps_.empty() || steps_.back() != kAnyText) {
          steps_.push_back(next == '_' ? kAnyCharacter : kAnyText);
        }
      }
    }
    end_literal();
  }

  // Every match holds it.
  const std::string& longest_literal() const { return longest_literal_; }

  // Whether holding it is enough.
  bool is_contains() const {
    return steps_.size() == longest_literal_.size() + 2 && steps_.front() == kAnyText &&
           steps_.back() == kAnyText;
  }

  // On a mismatch, only the latest `%` takes more text, so the time is at most the two lengths'
  // product.
  bool matches(std::string_view text) const {
    size_t step = 0;
    size_t at = 0;
    size_t retry_step = 0;
    size_t retry_at = 0;
    while (at < text.size()) {
      const int wanted = step < steps_.size() ? steps_[step] : kEnd;
      if (wanted == kAnyText) {
        retry_step = ++step;
        retry_at = at;
        if (step == steps_.size()) return true;
      } else if (wanted == kAnyCharacter || wanted == static_cast<uint8_t>(text[at])) {
        at = wanted == kAnyCharacter ? next_character(text, at) : at + 1;
        ++step;
      } else if (retry_step != 0) {
        step = retry_step;
        at = retry_at = next_character(text, retry_at);
      } else {
        return false;
      }
    }
    return step == steps_.size() || (step + 1 == steps_.size() && steps_[step] == kAnyText);
  }

 private:
  static constexpr int kAnyText = -1;
  static constexpr int kAnyCharacter = -2;
  static constexpr int kEnd = -3;

  static size_t next_character(std::string_view text, size_t at) {
    ++at;
    while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
    return at;
  }

  std::vector<int> steps_;  // A byte to match, or a wildcard.
  std::string longest_literal_;
};

// One search runs through all the values, which lie end to end.
template <typename Visit>
void for_each_holder(const Column& column, std::string_view literal, Visit visit) {
  const std::string_view all(column.values.as<char>(), column.values.size());
  const uint32_t* offsets = text_offsets(column);
  for (size_t row = 0; row < column.length; ++row) {
    const size_t found = offsets[row] + find_text(all.substr(offsets[row]), literal);
    if (found == all.size()) return;
    row += lane_kernels().count_up_to(offsets + row + 1, static_cast<uint32_t>(found));
    if (found + literal.size() <= offsets[row + 1]) visit(row);
  }
}

}  // namespace

void mark_matches(const Like& like, const Column& column, uint8_t* bits) {
  const Pattern pattern(like);
  const std::string& literal = pattern.longest_literal();
  if (literal.empty()) {
    for (size_t row = 0; row < column.length; ++row)
      put_bit(bits, row, pattern.matches(column.text(row)));
    return;
  }
  for_each_holder(column, literal, [&](size_t row) {
    put_bit(bits, row, pattern.is_contains() || pattern.matches(column.text(row)));
  });
}

std::string longest_literal(const Like& like) { return Pattern(like).longest_literal(); }

void mark_holders(std::string_view literal, const Column& column, uint8_t* bits) {
  for_each_holder(column, literal, [&](size_t row) { put_bit(bits, row, true); });
}

}  // namespace zebra
