#include "format/text/calendar.h"
#include "format/text/numeral.h"
#include "format/text/temporal.h"

namespace zebra {
namespace {

char* write_clock(uint32_t seconds, char* out) {
  const uint64_t pairs = seconds / 3600 | seconds / 60 % 60 << 24 | uint64_t{seconds % 60} << 48;
  const uint64_t tens = (pairs * 103 >> 10) & 0x000F00000F00000FU;
  store(out, tens | (pairs - tens * 10) << 8 | load<uint64_t>("00:00:00"));
  return out + 8;
}

char* write_decimals(uint64_t part, TimeUnit unit, char* out) {
  if (unit == TimeUnit::Second) return out;
  *out++ = '.';
  return write_digits(part, decimals_of(unit), out);
}

}  // namespace

char* write_date(int64_t days, char* out) {
  const CivilDate date = civil_date(days);
  uint64_t year = magnitude_of(date.year);
  if (date.year < 0 || date.year > 9999) [[unlikely]] {
    *out++ = date.year < 0 ? '-' : '+';
    if (year > 9999) out = write_unsigned(year / 10000, out);
    year %= 10000;
  }
  const uint64_t values = split_digits(year * 10000 + uint64_t{date.month} * 100 + date.day);
  store(out, (values & 0xFFFFFFFFU) | (values & 0xFFFF00000000U) << 8 | load<uint64_t>("0000-00-"));
  store(out + 8, static_cast<uint16_t>(values >> 48 | 0x3030U));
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
