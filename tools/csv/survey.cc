#include "tools/csv/survey.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/csv/near_miss.h"

namespace zebra::cli {
namespace {

using enum Spelling;

bool has_decimals(const Type& type) {
  return type.id == TypeId::Double || type.id == TypeId::Decimal;
}

ColumnChoice spelled(const ColumnSurvey& column, Spelling spelling) {
  return {.type = column.guess(spelling).type(), .spelling = spelling};
}

ColumnChoice text_because(std::string note, bool doubtful) {
  return {.type = {.id = TypeId::String}, .note = std::move(note), .doubtful = doubtful};
}

ColumnChoice two_ways(const ColumnSurvey& column, Spelling one, Spelling other) {
  return text_because(
      fmt::format("{} can be read in two ways; give '{}' or '{}'",
                  quoted_for_message(column.two_way_value()), flag_for(one), flag_for(other)),
      true);
}

// A file with semicolons may come from where the comma is the decimal mark. Returns the mark that
// its columns prove, if they prove one and not the other.
std::string proven_mark(std::span<const ColumnSurvey> columns) {
  const bool comma = std::ranges::any_of(columns, [](const ColumnSurvey& column) {
    return column.has_comma() && column.fits(DecimalComma) && !column.fits(DecimalPoint);
  });
  const bool point = std::ranges::any_of(columns, [](const ColumnSurvey& column) {
    return has_decimals(column.guess(Plain).type()) && !column.fits(DecimalComma);
  });
  if (comma == point) return "";
  return comma ? "," : ".";
}

ColumnChoice choose_for_text(const ColumnSurvey& column, const CsvOptions& options,
                             const std::string& mark, bool semicolons) {
  const bool point = column.fits(DecimalPoint) && options.decimal_mark != ",";
  const bool comma = column.fits(DecimalComma) && options.decimal_mark != ".";
  if (point || comma) {
    const Spelling fitting = point ? DecimalPoint : DecimalComma;
    if (!options.decimal_mark.empty()) return spelled(column, fitting);
    if (column.has_both_marks()) return spelled(column, fitting);
    // Only a minus sign or a space is unusual, unless a later row has a comma.
    if (point && !column.has_comma() && (!comma || column.two_way_value().empty())) {
      ColumnChoice choice = spelled(column, DecimalPoint);
      choice.doubtful = true;
      return choice;
    }
    // Elsewhere 1,5 may be a list; without a comma, 192.168.100.200 is no number.
    if (semicolons && comma && column.has_comma() && (!point || mark == ",")) {
      return spelled(column, DecimalComma);
    }
    if (point && comma && !column.two_way_value().empty())
      return two_ways(column, DecimalPoint, DecimalComma);
    return text_because(fmt::format("if it holds numbers, give '{}'", flag_for(fitting)),
                        semicolons);
  }
  const bool day_first = column.fits(DayFirst) && options.date_order != "mdy";
  const bool month_first = column.fits(MonthFirst) && options.date_order != "dmy";
  if (day_first && month_first && !column.two_way_value().empty()) {
    return two_ways(column, DayFirst, MonthFirst);
  }
  if (day_first || month_first) {
    ColumnChoice choice = spelled(column, day_first ? DayFirst : MonthFirst);
    choice.doubtful = day_first && month_first;
    return choice;
  }
  if (const std::string word = column.null_word(); !word.empty()) {
    return text_because(
        fmt::format("if {0} means no value, give --null {0}", quoted_for_message(word)), false);
  }
  if (!column.guess(Plain).settled()) {
    return text_because("no one type holds all its values unchanged; --schema can name one", true);
  }
  if (column.odd_value().empty()) return text_because("", false);
  if (std::string why = near_miss(column.odd_value()); !why.empty()) {
    return text_because(std::move(why), false);
  }
  return text_because(
      fmt::format("no other type holds {} unchanged", quoted_for_message(column.odd_value())),
      false);
}

}  // namespace

void ColumnSurvey::add(std::span<const std::string_view> texts, int first_year) {
  TypeGuess plain;
  plain.add(texts);
  if (plain.settled() && !guess(Plain).settled()) find_odd_value(texts);
  guesses_.back().add(plain);
  if (plain.settled() || (has_decimals(plain.type()) && !guess(DecimalComma).settled())) {
    for (const std::string_view text : texts) {
      if (text.data() != nullptr && !settled()) add_respelled(text, first_year);
    }
    return;
  }
  // These mean the same in every spelling that is left.
  for (TypeGuess& other : guesses_) other.add(plain);
  without_null_words_.add(plain);
}

void ColumnSurvey::find_odd_value(std::span<const std::string_view> texts) {
  std::string_view odd;
  ptrdiff_t majority = 0;
  bool all_near = true;
  for (const std::string_view text : texts) {
    if (text.empty()) continue;
    TypeGuess alone;
    alone.add(text);
    majority += alone.settled() ? -1 : 1;
    if (!alone.settled()) continue;
    if (odd.empty()) odd = text;
    all_near = all_near && (is_null_word(text) || !near_miss(text).empty());
  }
  if (majority > 0 || !empty() || (all_near && !is_null_word(odd))) odd_value_ = odd;
}

void ColumnSurvey::add_respelled(std::string_view text, int first_year) {
  std::array<std::string, 2> plain;
  for (const size_t pair : {size_t{0}, size_t{2}}) {
    for (size_t i = 0; i < 2; ++i) {
      TypeGuess& guessed = guesses_[pair + i];
      if (guessed.settled()) continue;
      const bool fitting = respell(static_cast<Spelling>(pair + i), first_year, text, plain[i]);
      guessed.add(fitting ? plain[i] : std::string_view("text"));
    }
    const bool both = !guesses_[pair].settled() && !guesses_[pair + 1].settled();
    if (both && plain[0] != plain[1] && two_way_value_.empty()) two_way_value_ = text;
  }
  if (text.find(',') != std::string_view::npos) {
    has_comma_ = true;
    has_both_marks_ |= text.find('.') != std::string_view::npos;
  }
  if (!is_null_word(text)) {
    if (!without_null_words_.settled()) without_null_words_.add(text);
  } else if (null_word_.empty()) {
    null_word_ = text;
  }
}

void ColumnSurvey::add(const ColumnSurvey& other) {
  for (size_t i = 0; i < guesses_.size(); ++i) guesses_[i].add(other.guesses_[i]);
  without_null_words_.add(other.without_null_words_);
  if (null_word_.empty()) null_word_ = other.null_word_;
  if (odd_value_.empty()) odd_value_ = other.odd_value_;
  if (two_way_value_.empty()) two_way_value_ = other.two_way_value_;
  has_comma_ |= other.has_comma_;
  has_both_marks_ |= other.has_both_marks_;
}

bool ColumnSurvey::settled() const {
  return without_null_words_.settled() && std::ranges::all_of(guesses_, &TypeGuess::settled);
}

bool ColumnSurvey::fits(Spelling spelling) const {
  const Type type = guess(spelling).type();
  if (spelling <= DecimalComma) return type.id == TypeId::Int64 || has_decimals(type);
  return type.id == TypeId::Date || type.id == TypeId::Timestamp;
}

std::string ColumnSurvey::null_word() const {
  const TypeId rest = without_null_words_.type().id;
  return rest == TypeId::String || rest == TypeId::Null ? "" : null_word_;
}

std::vector<ColumnChoice> choose_types(std::span<const ColumnSurvey> columns,
                                       const CsvOptions& options, bool semicolons) {
  std::string mark = options.decimal_mark;
  if (mark.empty()) mark = semicolons ? proven_mark(columns) : ".";
  std::vector<ColumnChoice> choices;
  for (const ColumnSurvey& column : columns) {
    const Type plain = column.guess(Plain).type();
    if (plain.id == TypeId::Null) {
      choices.push_back(text_because("", false));
    } else if (plain.id == TypeId::String) {
      choices.push_back(choose_for_text(column, options, mark, semicolons));
    } else if (mark != "." && column.fits(DecimalComma) && !column.two_way_value().empty()) {
      choices.push_back(mark == "," ? spelled(column, DecimalComma)
                                    : two_ways(column, DecimalPoint, DecimalComma));
    } else {
      choices.push_back(spelled(column, Plain));
    }
  }
  return choices;
}

}  // namespace zebra::cli
