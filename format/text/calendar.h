#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "format/text/digits.h"

// The Gregorian calendar, carried back before its time, and its usual spellings.

namespace zebra {

constexpr int64_t kSecondsPerDay = 86400;
constexpr int64_t kDaysPerEra = 146097;   // The calendar repeats every 400 years.
constexpr int64_t kDaysToEpoch = 719468;  // From 0000-03-01 to 1970-01-01.

constexpr int64_t floor_div(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr int64_t floor_mod(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

constexpr bool is_leap(uint32_t year) {
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
}

// Reads the 10 bytes of YYYY-MM-DD as days since 1970.
inline bool read_date(const char* text, int32_t& days) {
  // Years are counted from March, which puts the leap day last.
  struct Month {
    uint16_t first_day;
    uint8_t days;
    uint8_t years_back;
  };
  static constexpr std::array<Month, 12> kMonths{{{306, 31, 1},
                                                  {337, 28, 1},
                                                  {0, 31, 0},
                                                  {31, 30, 0},
                                                  {61, 31, 0},
                                                  {92, 30, 0},
                                                  {122, 31, 0},
                                                  {153, 31, 0},
                                                  {184, 30, 0},
                                                  {214, 31, 0},
                                                  {245, 30, 0},
                                                  {275, 31, 0}}};
  const uint64_t head = load<uint64_t>(text) ^ load<uint64_t>("0000-00-");
  const uint64_t tail = load<uint16_t>(text + 8) ^ 0x3030U;
  const uint64_t values = (head & 0xFFFFFFFFU) | (head >> 8 & 0xFFFF00000000U) | tail << 48;
  if ((head & 0xFF0000FF00000000U) != 0 || !all_digits(values)) return false;
  const uint64_t pairs = (values * 10 + (values >> 8)) & 0x00FF00FF00FF00FFU;
  const auto year = static_cast<uint32_t>((pairs & 0xFF) * 100 + (pairs >> 16 & 0xFF));
  const auto month = static_cast<uint32_t>(pairs >> 32 & 0xFF) - 1;
  const auto day = static_cast<uint32_t>(pairs >> 48) - 1;
  if (month >= 12) return false;
  if (day >= kMonths[month].days) [[unlikely]] {
    if (month != 1 || day != 28 || !is_leap(year)) return false;
  }
  const uint32_t years = year + 400 - kMonths[month].years_back;
  const uint32_t centuries = years / 100;
  const uint32_t count = years * 1461 / 4 - centuries + centuries / 4 + kMonths[month].first_day;
  days = static_cast<int32_t>(count + day - kDaysPerEra - kDaysToEpoch);
  return true;
}

// Reads the 8 bytes of HH:MM:SS, loaded as a word, as seconds since midnight.
inline bool read_clock(uint64_t text, int32_t& seconds) {
  const uint64_t values = text ^ load<uint64_t>("00:00:00");
  if ((values & 0x0000FF0000FF0000U) != 0 || !all_digits(values)) return false;
  const uint64_t pairs = values * 10 + (values >> 8);
  const uint64_t hour = pairs & 0xFF;
  const uint64_t minute = pairs >> 24 & 0xFF;
  const uint64_t second = pairs >> 48 & 0xFF;
  seconds = static_cast<int32_t>(hour * 3600 + minute * 60 + second);
  return hour < 24 && minute < 60 && second < 60;
}

// Reads YYYY-MM-DD HH:MM:SS with up to `decimals` more digits and, if `zoned`, Z, ±HH, ±HHMM or
// ±HH:MM. It may read 8 bytes past `text`.
inline bool read_timestamp(std::string_view text, size_t decimals, bool zoned, int64_t& value) {
  constexpr size_t kSize = 19;
  int32_t days = 0;
  int32_t seconds = 0;
  if (text.size() < kSize || (text[10] != ' ' && text[10] != 'T') ||
      !read_date(text.data(), days) || !read_clock(load<uint64_t>(text.data() + 11), seconds)) {
    return false;
  }
  text.remove_prefix(kSize);
  if (zoned && text.ends_with('Z')) {
    text.remove_suffix(1);
  } else if (zoned) {
    if (text.size() < 3) return false;
    const char third_last = text[text.size() - 3];
    const size_t size = third_last == ':' ? 5 : is_digit(third_last) ? 4 : 2;
    if (text.size() <= size) return false;
    const char* clock = text.data() + text.size() - size;
    const uint64_t hours = load<uint16_t>(clock);
    const uint64_t minutes = load<uint16_t>(size == 2 ? "00" : clock + size - 2);
    int32_t offset = 0;
    if ((clock[-1] != '+' && clock[-1] != '-') ||
        !read_clock(hours | minutes << 24 | load<uint64_t>("\0\0:\0\0:00"), offset)) {
      return false;
    }
    seconds += clock[-1] == '+' ? -offset : offset;
    text.remove_suffix(size + 1);
  }
  uint64_t part = 0;
  if (!text.empty()) {
    const size_t count = text.size() - 1;
    if (text[0] != '.' || count > decimals || !read_digits(text.data() + 1, count, part))
      return false;
    part *= kPowersOfTen[decimals - count];
  }
  return !__builtin_mul_overflow(days * kSecondsPerDay + seconds,
                                 static_cast<int64_t>(kPowersOfTen[decimals]), &value) &&
         !__builtin_add_overflow(value, static_cast<int64_t>(part), &value);
}

}  // namespace zebra
