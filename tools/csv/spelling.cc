#include "tools/csv/spelling.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "tools/csv/dialect.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostGrowth = 8;  // As from "1/2/2024 1:05" to "2024-01-02 01:05".

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

std::string_view take_while(std::string_view& text, bool (*test)(char)) {
  const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
  text.remove_prefix(taken.size());
  return taken;
}

bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool respell_number(std::string_view text, std::string_view point, std::string_view group,
                    std::string& out) {
  if (take(text, "-") || take(text, "\u2212")) out += '-';
  const std::string_view lead = take_while(text, is_digit);
  out += lead;
  while (take(text, group) || take(text, "\u00A0") || take(text, "\u202F")) {
    const std::string_view thousands = take_while(text, is_digit);
    if (lead.empty() || lead.size() > 3 || lead[0] == '0' || thousands.size() != 3) return false;
    out += thousands;
  }
  if (take(text, point)) out.append(".").append(take_while(text, is_digit));
  out += text;
  return text.find_first_of(".,") == std::string_view::npos;
}

std::optional<int> small_number(std::string_view digits) {
  if (digits.empty() || digits.size() > 2 || !is_digit(digits[0])) return std::nullopt;
  return digits.size() == 1 ? digits[0] - '0' : (digits[0] - '0') * 10 + digits[1] - '0';
}

std::optional<int> month_number(std::string_view word) {
  static constexpr std::array kMonths = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
  for (size_t i = 0; i < kMonths.size() && word.size() >= 3; ++i) {
    if (strncasecmp(word.data(), kMonths[i], word.size()) == 0) return static_cast<int>(i) + 1;
  }
  return small_number(word);
}

void append_two_digits(int number, std::string& out) {
  out += static_cast<char>('0' + number / 10);
  out += static_cast<char>('0' + number % 10);
}

bool append_year(std::string_view digits, int first_year, std::string& out) {
  if (digits.size() == 4) {
    out += digits;
    return true;
  }
  const std::optional<int> year = small_number(digits);
  if (!year || digits.size() != 2 || first_year == 0) return false;
  out += std::to_string(first_year + (*year + 100 - first_year % 100) % 100);
  return true;
}

bool respell_clock(std::string_view text, std::string& out) {
  std::optional<int> hour = small_number(take_while(text, is_digit));
  if (!hour) return false;
  const bool afternoon = text.ends_with("PM") || text.ends_with("pm");
  if (afternoon || text.ends_with("AM") || text.ends_with("am")) {
    if (*hour == 0 || *hour > 12) return false;
    hour = *hour % 12 + (afternoon ? 12 : 0);
    text = trimmed(text.substr(0, text.size() - 2));
  }
  append_two_digits(*hour, out += ' ');
  out += text;
  return true;
}

bool respell_date(std::string_view text, bool day_first, int first_year, std::string& out) {
  std::array<std::string_view, 3> parts;
  for (std::string_view& part : parts) {
    const bool divided = &part == parts.data() || take(text, ", ") || take(text, "/") ||
                         take(text, "-") || take(text, ".") || take(text, " ");
    if (!divided || text.empty()) return false;
    part = take_while(text, is_digit(text[0]) ? is_digit : is_letter);
    if (part.empty()) return false;
  }
  auto [day, month, year] = parts;
  if (day.size() == 4 && is_digit(day[0])) {
    std::swap(day, year);
  } else if (is_letter(day[0]) || (!day_first && is_digit(month[0]))) {
    std::swap(day, month);
  }
  const std::optional<int> month_of_year = month_number(month);
  const std::optional<int> day_of_month = small_number(day);
  if (!month_of_year || !day_of_month || !append_year(year, first_year, out)) return false;
  append_two_digits(*month_of_year, out += '-');
  append_two_digits(*day_of_month, out += '-');
  if (text.empty()) return true;
  return (take(text, ", ") || take(text, " ") || take(text, "T")) && respell_clock(text, out);
}

}  // namespace

std::string_view flag_for(Spelling spelling) {
  constexpr std::array kFlags = {"--decimal .", "--decimal ,", "--dates dmy", "--dates mdy", ""};
  return kFlags[static_cast<size_t>(spelling)];
}

bool respell(Spelling spelling, int first_year, std::string_view text, std::string& out) {
  out.clear();
  switch (spelling) {
    case Spelling::DecimalPoint:
      return respell_number(text, ".", ",", out);
    case Spelling::DecimalComma:
      return respell_number(text, ",", ".", out);
    case Spelling::DayFirst:
      return respell_date(text, true, first_year, out);
    case Spelling::MonthFirst:
      return respell_date(text, false, first_year, out);
    case Spelling::Plain:
      out = text;
  }
  return true;
}

size_t respell_all(Spelling spelling, int first_year, std::span<std::string_view> texts,
                   Buffer& storage) {
  if (spelling == Spelling::Plain) return texts.size();
  size_t room = 0;
  for (const std::string_view text : texts) room += text.size() + kMostGrowth;
  storage.resize(room);
  char* out = storage.as<char>();
  std::string plain;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (texts[i].data() == nullptr) continue;
    if (!respell(spelling, first_year, texts[i], plain)) return i;
    texts[i] = {out, plain.copy(out, plain.size())};
    out += plain.size();
  }
  return texts.size();
}

}  // namespace zebra::cli
