#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "zebra/schema.h"
#include "zebra/text.h"

namespace zebra {

// The decimals of a second that `unit` counts.
constexpr size_t decimals_of(TimeUnit unit) {
  return unit <= TimeUnit::Second ? 0 : 3 * (static_cast<size_t>(unit) - 1);
}

// An ISO 8601 date, time of day, or both.
struct Moment {
  std::optional<int64_t> days;
  std::optional<int32_t> seconds;  // Since midnight.
  bool shows_seconds = false;
  std::string_view decimals;
  std::optional<int32_t> offset;  // Seconds ahead of UTC.

  static std::optional<Moment> scan(std::string_view text);

  // Whether it may be taken for a time without being declared one. 12:30 may be a score, and no
  // type holds more than nine decimals, or microseconds beyond some 290,000 years.
  bool is_guessable() const {
    return decimals.size() <= 9 &&
           (days ? *days > -100'000'000 && *days < 100'000'000 : shows_seconds);
  }

  // Since 1970, in UTC if there is an offset, or since midnight.
  Floor floor(TimeUnit unit) const;
};

// For a Date, Time, Timestamp or Duration. Nothing if the text is not one, or if its instant is
// unclear: an offset for a type without a zone, or none for a zone whose offset changes.
std::optional<Floor> temporal_floor(const Type& type, std::string_view text);

// Each needs 48 bytes.
char* write_date(int64_t days, char* out);
char* write_time(int64_t value, TimeUnit unit, char* out);
char* write_timestamp(int64_t value, TimeUnit unit, char* out);
char* write_duration(int64_t value, TimeUnit unit, char* out);

}  // namespace zebra
