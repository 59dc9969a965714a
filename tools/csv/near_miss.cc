#include "tools/csv/near_miss.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/csv/dialect.h"
#include "tools/csv/spelling.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kLongest = 40;
constexpr size_t kLongestUnit = 5;
constexpr std::string_view kDigits = "0123456789";

bool has_a_type(std::string_view text) {
  TypeGuess guess;
  guess.add(text);
  return !guess.settled();
}

bool lacks_century(std::string_view text) {
  if (text.size() < 8 && text.find('.') != std::string_view::npos) return false;  // Version 1.2.10.
  std::string plain;
  return std::ranges::any_of(std::array{Spelling::DayFirst, Spelling::MonthFirst}, [&](auto order) {
    return !respell(order, 0, text, plain) && respell(order, 2000, text, plain) &&
           has_a_type(plain);
  });
}

// A letter that touches the digits more likely makes a code, such as 12B.
bool is_unit(std::string_view text, bool after_space) {
  constexpr auto kSigns = std::to_array<std::string_view>({"$", "€", "£", "¥", "₹", "%", "°"});
  const auto has = [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; };
  return !text.empty() && text.size() <= kLongestUnit &&
         (after_space || std::ranges::any_of(kSigns, has));
}

std::string marked_number(std::string_view text, const std::string& shown) {
  const size_t first = text.find_first_of(kDigits);
  const size_t end = text.find_last_of(kDigits) + 1;
  if (end == 0 || text.find_first_not_of("0123456789.,", first) < end) return "";
  std::string_view before = text.substr(0, first);
  const std::string_view after = text.substr(end);
  if ((before == "(" && after == ")") || (before.empty() && after == "-")) {
    return shown + " may be a negative number, but only a leading minus marks one";
  }
  if (before.starts_with('-')) before.remove_prefix(1);
  const std::string_view unit = trimmed(after.empty() ? before : after);
  if ((!before.empty() && !after.empty()) || !is_unit(unit, after.starts_with(' '))) return "";
  return fmt::format("a number would lose the {} of {}", quoted_for_message(unit), shown);
}

}  // namespace

std::string near_miss(std::string_view text) {
  if (text.size() > kLongest) return "";
  const std::string shown = quoted_for_message(text);
  if (trimmed(text) != text) {
    return has_a_type(trimmed(text)) ? shown + " has spaces around it; --trim drops them" : "";
  }
  if (lacks_century(text)) {
    return shown + " has no century; give the earliest year, as in '--years-from 1950'";
  }
  return marked_number(text, shown);
}

}  // namespace zebra::cli
