#include <algorithm>
#include <array>

#include "format/text/calendar.h"
#include "format/text/numeral.h"
#include "format/text/temporal.h"

namespace zebra {
namespace {

constexpr size_t kLongestYear = 12;  // That of the largest timestamp in seconds.

size_t count_digits(std::string_view text) {
  return static_cast<size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

// A year with a sign and four or more digits. It is read as its like in the first 400 years.
std::optional<int64_t> take_far_date(std::string_view& text) {
  const size_t digits = count_digits(text.substr(1));
  if (digits < 4 || digits > kLongestYear || text.size() < digits + 7) return std::nullopt;
  int64_t year = 0;
  for (const char digit : text.substr(1, digits)) year = year * 10 + (digit - '0');
  if (text[0] == '-') year = -year;
  std::array<char, 16> like{};
  text.copy(write_digits(static_cast<uint64_t>(floor_mod(year, 400)), 4, like.data()), 6,
            digits + 1);
  int32_t days = 0;
  if (!read_date(like.data(), days)) return std::nullopt;
  text.remove_prefix(digits + 7);
  return days + floor_div(year, 400) * kDaysPerEra;
}

std::optional<int64_t> take_date(std::string_view& text) {
  if (text.size() < 10) return std::nullopt;
  if (text[0] == '-' || text[0] == '+') return take_far_date(text);
  int32_t days = 0;
  if (!read_date(text.data(), days)) return std::nullopt;
  text.remove_prefix(10);
  return days;
}

// The first `size` bytes of HH:MM:SS.
std::optional<int32_t> partial_clock(const char* text, size_t size) {
  auto word = load<uint64_t>("00:00:00");
  std::memcpy(&word, text, size);
  int32_t seconds = 0;
  return read_clock(word, seconds) ? std::optional(seconds) : std::nullopt;
}

// Z, UTC, +05, +0530, +05:30 or +05:30:00.
std::optional<int32_t> scan_offset(std::string_view text) {
  if (text == "Z" || text == "z" || text == "UTC") return 0;
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  std::optional<int32_t> seconds;
  if (text.size() == 3 || text.size() == 6 || text.size() == 9) {
    seconds = partial_clock(text.data() + 1, text.size() - 1);
  } else if (text.size() == 5) {
    seconds = partial_clock(std::array{text[1], text[2], ':', text[3], text[4]}.data(), 5);
  }
  return seconds && text[0] == '-' ? -*seconds : seconds;
}

// PnDTnHnMnS. Years and months have no fixed length.
std::optional<Floor> duration_floor(std::string_view text, TimeUnit unit) {
  const auto decimals = static_cast<int>(decimals_of(unit));
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  if (!text.starts_with('P') || text.size() < 3 || text.ends_with('T')) return std::nullopt;
  text.remove_prefix(1);
  Floor total{0, true};
  for (const auto& [letter, seconds] :
       {std::pair{'D', 86400}, {'T', 0}, {'H', 3600}, {'M', 60}, {'S', 1}}) {
    const size_t end = text.find(letter);
    if (letter == 'T' && end != 0 && !text.empty()) return std::nullopt;
    if (end == std::string_view::npos) continue;
    if (letter != 'T') {
      const std::optional<Numeral> count = Numeral::scan(text.substr(0, end));
      if (!count || count->sign != 0 || count->exponent || count->whole.size() > 20 ||
          (count->has_point && letter != 'S')) {
        return std::nullopt;
      }
      const Floor part = count->floor(decimals);
      total = {total.value + part.value * seconds, part.exact};
    }
    text.remove_prefix(end + 1);
  }
  if (!text.empty()) return std::nullopt;
  return negative ? Floor{-total.value - (total.exact ? 0 : 1), total.exact} : total;
}

}  // namespace

std::optional<Moment> Moment::scan(std::string_view text) {
  Moment moment;
  moment.days = take_date(text);
  if (moment.days) {
    if (text.empty()) return moment;
    if (text[0] != ' ' && text[0] != 'T' && text[0] != 't') return std::nullopt;
    text.remove_prefix(1);
  }
  if (text.size() < 5) return std::nullopt;
  moment.shows_seconds = text.size() >= 8 && text[5] == ':';
  moment.seconds =
      moment.shows_seconds ? partial_clock(text.data(), 8) : partial_clock(text.data(), 5);
  if (!moment.seconds) return std::nullopt;
  text.remove_prefix(moment.shows_seconds ? 8 : 5);
  if (moment.shows_seconds && text.starts_with('.')) {
    moment.decimals = text.substr(1, count_digits(text.substr(1)));
    if (moment.decimals.empty()) return std::nullopt;
    text.remove_prefix(1 + moment.decimals.size());
  }
  if (text.empty()) return moment;
  moment.offset = scan_offset(text.substr(text[0] == ' ' ? 1 : 0));
  if (!moment.offset || !moment.days) return std::nullopt;
  return moment;
}

Floor Moment::floor(TimeUnit unit) const {
  const int64_t clock = seconds.value_or(0) - offset.value_or(0);
  const size_t kept = std::min(decimals_of(unit), decimals.size());
  const bool exact = decimals.find_first_not_of('0', kept) == std::string_view::npos;
  if (unit == TimeUnit::Day) {
    return {days.value_or(0) + floor_div(clock, kSecondsPerDay),
            exact && clock % kSecondsPerDay == 0};
  }
  Int128 value = Int128{days.value_or(0)} * kSecondsPerDay + clock;
  uint64_t part = 0;
  for (const char digit : decimals.substr(0, kept)) {
    part = part * 10 + static_cast<uint64_t>(digit - '0');
  }
  value = value * kPowersOfTen[decimals_of(unit)] + part * kPowersOfTen[decimals_of(unit) - kept];
  return {value, exact};
}

std::optional<Floor> temporal_floor(const Type& type, std::string_view text) {
  if (type.id == TypeId::Duration) {
    const std::optional<Numeral> count = Numeral::scan(text);
    return count ? count->floor(0) : duration_floor(text, type.unit);
  }
  std::optional<Moment> moment = Moment::scan(text);
  if (!moment || moment->days.has_value() == (type.id == TypeId::Time)) return std::nullopt;
  if (!moment->offset) moment->offset = scan_offset(type.zone);
  if (moment->offset.has_value() == type.zone.empty()) return std::nullopt;
  return moment->floor(type.unit);
}

}  // namespace zebra
