#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/csv/dialect.h"
#include "tools/csv/spelling.h"
#include "zebra/text.h"

namespace zebra::cli {

// What the values of a column could be, under each way to spell them.
class ColumnSurvey {
 public:
  void add(std::span<const std::string_view> texts, int first_year);
  void add(const ColumnSurvey& other);

  bool empty() const { return guess(Spelling::Plain).type().id == TypeId::Null; }

  // Whether it is text, whatever else is added.
  bool settled() const;

  const TypeGuess& guess(Spelling spelling) const {
    return guesses_[static_cast<size_t>(spelling)];
  }

  // Whether the values so spelled are numbers or dates, as the spelling says.
  bool fits(Spelling spelling) const;

  bool has_comma() const { return has_comma_; }

  // In one value, such as 1,234.5, which leaves no doubt about either.
  bool has_both_marks() const { return has_both_marks_; }

  // A value that the two decimal marks, or the two orders of dates, read differently.
  const std::string& two_way_value() const { return two_way_value_; }

  // A word such as NA, if the column is text only because of such words.
  std::string null_word() const;

  // The first value that made text of a column of mostly numbers, dates or near misses.
  const std::string& odd_value() const { return odd_value_; }

 private:
  void find_odd_value(std::span<const std::string_view> texts);
  void add_respelled(std::string_view text, int first_year);

  std::array<TypeGuess, 5> guesses_;  // By Spelling.
  TypeGuess without_null_words_;
  std::string null_word_;
  std::string odd_value_;
  std::string two_way_value_;
  bool has_comma_ = false;
  bool has_both_marks_ = false;
};

struct ColumnChoice {
  Type type;
  Spelling spelling = Spelling::Plain;
  std::string note;       // Why it is text, where that may surprise.
  bool doubtful = false;  // More rows may change the choice without being refused by it.
};

std::vector<ColumnChoice> choose_types(std::span<const ColumnSurvey> columns,
                                       const CsvOptions& options, bool semicolons);

}  // namespace zebra::cli
