#include "format/text/calendar.h"
#include "format/text/numeral.h"
#include "format/text/temporal.h"

namespace zebra {
namespace {

// "-MM-DD" for each day of a year that starts in March, and in the last byte whether it lies in the
// next calendar year.
constexpr auto kDaysFromMarch = [] {
  std::array<uint64_t, 366> table{};
  for (uint64_t i = 0; i < table.size(); ++i) {
    const uint64_t months = (5 * i + 2) / 153;
    const uint64_t month = (months + 2) % 12 + 1;
    const uint64_t day = i - (153 * months + 2) / 5 + 1;
    table[i] = 0x30302D30302D | month / 10 << 8 | month % 10 << 16 | day / 10 << 32 |
               day % 10 << 40 | months / 10 << 56;
  }
  return table;
}();

char* write_clock(uint32_t seconds, char* out) {
  const auto pair = [](uint32_t number) -> uint64_t { return kFourDigits[number] >> 16; };
  store(out, pair(seconds / 3600) | pair(seconds / 60 % 60) << 24 | pair(seconds % 60) << 48 |
                 load<uint64_t>("00:00:00"));
  return out + 8;
}

char* write_decimals(uint64_t part, TimeUnit unit, char* out) {
  if (unit == TimeUnit::Second) return out;
  *out++ = '.';
  return write_digits(part, decimals_of(unit), out);
}

}  // namespace

char* write_date(int64_t days, char* out) {
  constexpr int64_t kCenturiesAdded = int64_t{1} << 32;  // So that every date counts upwards.
  const auto quarters =
      static_cast<uint64_t>(4 * (days + kDaysToEpoch) + 3 + kCenturiesAdded * kDaysPerEra);
  const uint32_t in_century = static_cast<uint32_t>(quarters % kDaysPerEra) | 3;
  const uint64_t month_and_day = kDaysFromMarch[in_century % 1461 / 4];
  const int64_t year = static_cast<int64_t>(quarters / kDaysPerEra * 100 + in_century / 1461 +
                                            (month_and_day >> 56)) -
                       kCenturiesAdded * 100;
  auto last_four = static_cast<uint64_t>(year);
  if (last_four > 9999) [[unlikely]] {
    *out++ = year < 0 ? '-' : '+';
    if (magnitude_of(year) > 9999) out = write_unsigned(magnitude_of(year) / 10000, out);
    last_four = magnitude_of(year) % 10000;
  }
  store(out, kFourDigits[last_four] | 0x30303030U);
  store(out + 4, month_and_day);
  return out + 10;
}

char* write_time(int64_t value, TimeUnit unit, char* out) {
  const uint64_t per_second = kPowersOfTen[decimals_of(unit)];
  uint64_t seconds = magnitude_of(value) / per_second;
  // Arrow arrays are not held to one day, and what is stored is shown.
  out = write_sign(value < 0, out);
  if (constexpr uint64_t kHundredHours = 360000; seconds >= kHundredHours) {
    out = write_unsigned(seconds / kHundredHours, out);
    seconds %= kHundredHours;
  }
  out = write_clock(static_cast<uint32_t>(seconds), out);
  return write_decimals(magnitude_of(value) % per_second, unit, out);
}

char* write_timestamp(int64_t value, TimeUnit unit, char* out) {
  const auto per_second = static_cast<int64_t>(kPowersOfTen[decimals_of(unit)]);
  const int64_t seconds = unit == TimeUnit::Second ? value : floor_div(value, per_second);
  out = write_date(floor_div(seconds, kSecondsPerDay), out);
  *out++ = ' ';
  out = write_clock(static_cast<uint32_t>(floor_mod(seconds, kSecondsPerDay)), out);
  if (unit == TimeUnit::Second) return out;
  return write_decimals(static_cast<uint64_t>(floor_mod(value, per_second)), unit, out);
}

char* write_duration(int64_t value, TimeUnit unit, char* out) {
  out = write_sign(value < 0, out);
  *out++ = 'P';
  *out++ = 'T';
  out = write_decimal(magnitude_of(value), static_cast<int>(decimals_of(unit)), out);
  if (unit != TimeUnit::Second) {
    while (out[-1] == '0') --out;
    if (out[-1] == '.') --out;
  }
  *out++ = 'S';
  return out;
}

}  // namespace zebra
