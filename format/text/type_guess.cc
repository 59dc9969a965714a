#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "format/text/calendar.h"
#include "format/text/float_kernels.h"
#include "format/text/floats.h"
#include "format/text/numeral.h"
#include "format/text/scalar_parse.h"
#include "format/text/temporal.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kMaxPrecision = 38;
constexpr int32_t kDaysInNanos = 100'000;  // Either way from 1970, and a little more.

enum Seen : uint32_t {
  kText = 1U << 0,
  kBool = 1U << 1,

  kInteger = 1U << 2,
  kFraction = 1U << 3,
  kExponent = 1U << 4,
  kNonFinite = 1U << 5,
  kBeyondLong = 1U << 6,
  kBeyondDouble = 1U << 7,
  kNumbers = kInteger | kFraction | kExponent | kNonFinite | kBeyondLong | kBeyondDouble,

  kTime = 1U << 8,
  kDate = 1U << 9,
  kWallClock = 1U << 10,
  kInstant = 1U << 11,
  kBeyondNanos = 1U << 12,
};

bool only(uint32_t seen, uint32_t allowed) { return (seen & ~allowed) == 0; }

bool fits_long(Int128 value) { return value == static_cast<int64_t>(value); }

uint32_t describe(std::string_view text, const Numeral& numeral) {
  if (!numeral.is_quantity()) return kText;
  const uint32_t rounded = unchanged_double(text, numeral) ? 0U : kBeyondDouble;
  if (numeral.exponent) return kExponent | rounded;
  if (numeral.has_point || text == "-0") return kFraction | rounded;
  return kInteger | rounded | (fits_long(numeral.floor(0).value) ? 0U : kBeyondLong);
}

uint32_t describe(const Moment& moment) {
  if (!moment.is_guessable()) return kText;
  if (!moment.days) return kTime;
  const uint32_t far = fits_long(moment.floor(TimeUnit::Nano).value) ? 0U : kBeyondNanos;
  if (moment.offset) return kInstant | far;
  return (moment.seconds ? kWallClock : kDate) | far;
}

}  // namespace

void TypeGuess::add(std::string_view text) {
  if (const std::optional<Numeral> numeral = Numeral::scan(text)) {
    add(TypeGuess(describe(text, *numeral), numeral->whole.size(), numeral->fraction.size()));
  } else if (const std::optional<Moment> moment = Moment::scan(text)) {
    add(TypeGuess(describe(*moment), 0, moment->decimals.size()));
  } else if (scan_bool_word(text)) {
    seen_ |= kBool;
  } else {
    seen_ |= names_non_finite(text) ? kNonFinite : kText;
  }
}

void TypeGuess::add(std::span<const std::string_view> texts) {
  std::array<double, kFloatsAtOnce> doubles;
  size_t first = 0;
  size_t scanned = 0;
  const auto is_double = [&](size_t i) {
    if (i >= scanned) {
      first = i;
      scanned = i + scan_doubles(texts.subspan(i), doubles.data());
    }
    return !std::isnan(doubles[i - first]);
  };
  for (size_t i = 0; i < texts.size(); ++i) {
    const std::string_view text = texts[i];
    ShortNumeral numeral{};
    int32_t days = 0;
    int64_t nanos = 0;
    if (text.data() == nullptr) continue;
    if (scan_short_numeral(text, numeral)) {
      const size_t marks = (numeral.negative ? 1U : 0U) + (numeral.scale != 0 ? 1U : 0U);
      add(TypeGuess(numeral.scale == 0 ? kInteger : kFraction, text.size() - marks - numeral.scale,
                    numeral.scale));
    } else if (text.size() == 10 && read_date(text.data(), days) && std::abs(days) < kDaysInNanos) {
      seen_ |= kDate;
    } else if (read_timestamp(text, 9, false, nanos)) {
      add(TypeGuess(kWallClock, 0, std::max<size_t>(text.size(), 20) - 20));
    } else if (is_double(i)) {
      const size_t point = text.find('.');
      const size_t end = std::min(text.find('e', text.size() - 4), text.size());
      add(TypeGuess(end == text.size() ? kFraction : kExponent, point - (text[0] == '-' ? 1 : 0),
                    end - point - 1));
    } else {
      add(text);
      if (settled()) return;
    }
  }
}

void TypeGuess::add(const TypeGuess& other) {
  seen_ |= other.seen_;
  whole_digits_ = std::max(whole_digits_, other.whole_digits_);
  fraction_digits_ = std::max(fraction_digits_, other.fraction_digits_);
}

Type TypeGuess::type() const {
  if (seen_ == 0) return {.id = TypeId::Null};
  if (seen_ == kBool) return {.id = TypeId::Bool};
  if (only(seen_, kInteger | kBeyondDouble)) return {.id = TypeId::Int64};
  if (only(seen_, kInteger | kFraction | kExponent | kNonFinite)) return {.id = TypeId::Double};
  if (only(seen_, kNumbers & ~(kExponent | kNonFinite)) && (seen_ & kFraction) != 0 &&
      whole_digits_ + fraction_digits_ <= kMaxPrecision) {
    return Type::decimal(kMaxPrecision, static_cast<int>(fraction_digits_));
  }
  const auto unit = static_cast<TimeUnit>(1 + (std::min<size_t>(fraction_digits_, 9) + 2) / 3);
  if (seen_ == kTime) return {.id = TypeId::Time, .unit = unit};
  const uint32_t moments = unit == TimeUnit::Nano ? seen_ : seen_ & ~kBeyondNanos;
  if (moments == kDate) return {.id = TypeId::Date};
  if (only(moments, kDate | kWallClock)) return {.id = TypeId::Timestamp, .unit = unit};
  if (moments == kInstant) return {.id = TypeId::Timestamp, .unit = unit, .zone = "UTC"};
  return {.id = TypeId::String};
}

bool TypeGuess::settled() const { return (seen_ & kText) != 0; }

}  // namespace zebra
