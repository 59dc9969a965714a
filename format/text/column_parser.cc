#include <algorithm>
#include <cmath>
#include <utility>

#include "format/base/bits.h"
#include "format/column/text_column.h"
#include "format/column/validity.h"
#include "format/json/parse_json.h"
#include "format/text/by_type.h"
#include "format/text/calendar.h"
#include "format/text/escaped_bytes.h"
#include "format/text/float_kernels.h"
#include "format/text/floats.h"
#include "format/text/numeral.h"
#include "format/text/scalar_parse.h"
#include "format/text/temporal.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using Texts = std::span<const std::string_view>;

// Sizes a bitmap to hold `rows`, with any new bits set.
void resize_bits(Buffer& bits, size_t rows) {
  const size_t before = bits.size();
  bits.resize(bitmap_bytes(rows));
  if (bits.size() > before) std::fill_n(bits.data() + before, bits.size() - before, uint8_t{0xFF});
}

Buffer present_bits(Texts texts) {
  Buffer bits(bitmap_bytes(texts.size()));
  for (size_t first = 0; first < texts.size(); first += 64) {
    uint64_t word = 0;
    for (size_t i = std::min(first + 64, texts.size()); i-- > first;) {
      word = 2 * word + static_cast<uint64_t>(texts[i].data() != nullptr);
    }
    store(bits.data() + first / 8, word);
  }
  return bits;
}

// One call of ColumnParser::append. Each type has a short cut for its usual spelling, which every
// mode accepts, and takes the general way for the rest.
class Appender {
 public:
  Appender(const Type& type, bool guessed, Texts texts, Column& column)
      : type_(type), guessed_(guessed), texts_(texts), column_(column) {}

  template <typename T>
  size_t integers() {
    return counts<T>([](std::string_view text, T& out) {
      ShortNumeral numeral{};
      if (!scan_short_integer(text, numeral)) return false;
      out = static_cast<T>(numeral.signed_digits());
      return std::in_range<T>(numeral.signed_digits());
    });
  }

  template <typename T>
  size_t decimals() {
    const auto scale = static_cast<size_t>(type_.scale);
    const auto precision = static_cast<size_t>(type_.precision);
    return counts<T>([=](std::string_view text, T& out) {
      ShortNumeral numeral{};
      if (!scan_short_numeral(text, numeral) || numeral.scale > scale) return false;
      const size_t zeros = scale - numeral.scale;
      if (zeros > 19 || numeral.digits >= kPowersOfTen[std::min<size_t>(precision - zeros, 19)]) {
        return false;
      }
      out = static_cast<T>(Int128{numeral.signed_digits()} * kPowersOfTen[zeros]);
      return true;
    });
  }

  template <typename T>
  size_t floats() {
    const auto general = [this](std::string_view text, T& out) {
      std::optional<T> value;
      if (!guessed_ || names_non_finite(text)) {
        value = parse_float<T>(text);
      } else if (const auto numeral = Numeral::scan(text); numeral && numeral->is_quantity()) {
        if (const auto same = unchanged_double(text, *numeral)) value = static_cast<T>(*same);
      }
      out = value.value_or(T{});
      return value.has_value();
    };
    if constexpr (std::is_same_v<T, double>) {
      return doubles(general);
    } else {
      return fixed<T>([](std::string_view, T&) { return false; }, general);  // Not rounded twice.
    }
  }

  size_t dates() {
    return counts<int32_t>([](std::string_view text, int32_t& out) {
      return text.size() == 10 && read_date(text.data(), out);
    });
  }

  size_t dates_in_millis() { return counts<int64_t>(); }

  template <typename T>
  size_t times() {
    return counts<T>();
  }

  size_t durations() { return counts<int64_t>(); }

  size_t timestamps() {
    const size_t decimals = decimals_of(type_.unit);
    const bool zoned = !type_.zone.empty();
    return counts<int64_t>([=](std::string_view text, int64_t& out) {
      return read_timestamp(text, decimals, zoned, out);
    });
  }

  size_t bools() {
    resize_bits(column_.values, column_.length + texts_.size());
    return each_row([](size_t) {},
                    [this](size_t i, std::string_view text) {
                      const bool digit = !guessed_ && (text == "0" || text == "1");
                      const auto value = digit ? std::optional(text == "1") : scan_bool_word(text);
                      if (value == false) put_bit(column_.values.data(), column_.length + i, false);
                      return value.has_value();
                    });
  }

  size_t others() {
    if (type_.id == TypeId::String) return strings();
    if (type_.id == TypeId::Bytes || type_.id == TypeId::FixedBytes) return bytes();
    return each_row([](size_t) {}, [](size_t, std::string_view) { return false; });
  }

 private:
  template <typename OnNull, typename OnText>
  size_t each_row(OnNull on_null, OnText on_text) {
    const Texts texts = texts_;
    bool any_null = false;
    size_t i = 0;
    for (; i < texts.size(); ++i) {
      if (texts[i].data() == nullptr) [[unlikely]] {
        any_null = true;
        on_null(i);
      } else if (!on_text(i, texts[i])) [[unlikely]] {
        break;
      }
    }
    append_validity(any_null ? present_bits(texts.first(i)).data() : nullptr, 0, i, column_);
    return i;
  }

  // `quick` and `general` take a text and a place for its value, and say whether they filled it.
  template <typename T, typename Quick, typename General>
  size_t fixed(Quick quick, General general) {
    T* out = reinterpret_cast<T*>(column_.values.extend(texts_.size() * sizeof(T)));
    const size_t count = each_row([out](size_t i) { out[i] = T{}; },
                                  [=](size_t i, std::string_view text) {
                                    if (quick(text, out[i])) [[likely]]
                                      return true;
                                    return general(text, out[i]);
                                  });
    column_.values.resize((column_.length + count) * sizeof(T));
    return count;
  }

  // A text that is not short has the next ones scanned with it, as they are likely to be the same.
  template <typename General>
  size_t doubles(General general) {
    column_.values.reserve(column_.values.size() + texts_.size() * sizeof(double));
    const double* const first = column_.values.as<double>() + column_.length;
    const double* scanned = first;
    const auto quick = [&](std::string_view text, double& out) {
      if (&out < scanned && !std::isnan(out)) return true;
      if (ShortNumeral numeral{}; scan_short_numeral(text, numeral)) {
        out = to_double(numeral);
        return true;
      }
      if (&out < scanned) return false;
      scanned = &out + scan_doubles(texts_.subspan(static_cast<size_t>(&out - first)), &out);
      return !std::isnan(out);
    };
    return fixed<double>(quick, general);
  }

  // For the types that are stored as integers.
  template <typename T, typename Quick>
  size_t counts(Quick quick) {
    return fixed<T>(quick, [this](std::string_view text, T& out) {
      const std::optional<Int128> value =
          guessed_ ? guessed_count(type_, text) : any_count(type_, text);
      out = static_cast<T>(value.value_or(0));
      return value.has_value();
    });
  }

  template <typename T>
  size_t counts() {
    return counts<T>([](std::string_view, T&) { return false; });
  }

  size_t strings() {
    size_t size = 0;
    for (const std::string_view text : texts_) size += text.size();
    if (column_.values.size() + size > kMaxColumnText) return 0;
    auto end = static_cast<int32_t>(column_.values.size());
    column_.values.extend(size);
    char* chars = column_.values.as<char>();
    auto* ends = reinterpret_cast<int32_t*>(column_.offsets.extend(texts_.size() * sizeof end));
    return each_row([&](size_t i) { ends[i] = end; },
                    [&](size_t i, std::string_view text) {
                      copy_with_slack(chars + end, text.data(), text.size());
                      end += static_cast<int32_t>(text.size());
                      ends[i] = end;
                      return true;
                    });
  }

  size_t bytes() {
    Buffer& values = column_.values;
    const bool variable = type_.has_text_offsets();
    const auto end_value = [&] { column_.offsets.push(static_cast<int32_t>(values.size())); };
    const auto on_null = [&](size_t) {
      std::fill_n(values.extend(type_.width()), type_.width(), uint8_t{0});
      if (variable) end_value();
    };
    return each_row(on_null, [&](size_t, std::string_view text) {
      const size_t before = values.size();
      append_unescaped(text, values);
      const bool fits =
          variable ? values.size() <= kMaxColumnText : values.size() == before + type_.width();
      if (!fits) values.resize(before);
      if (fits && variable) end_value();
      return fits;
    });
  }

  const Type& type_;
  bool guessed_;
  Texts texts_;
  Column& column_;
};

}  // namespace

ColumnParser::ColumnParser(Type type, Accept accept)
    : type_(std::move(type)), accept_(accept), column_(empty_column(type_)) {}

void ColumnParser::reserve(size_t rows) {
  if (type_.has_text_offsets()) column_.offsets.reserve((rows + 1) * sizeof(int32_t));
  column_.values.reserve(column_.values.size() * rows / std::max<size_t>(column_.length, 1));
}

size_t ColumnParser::append(std::span<const std::string_view> texts) {
  if (type_.is_nested()) {
    const std::optional<JsonFault> fault = append_nested(type_, texts, column_);
    return fault ? fault->text : texts.size();
  }
  const size_t count = by_type(type_, Appender(type_, accept_ == Accept::Guessed, texts, column_));
  column_.length += count;
  return count;
}

Column ColumnParser::finish() && {
  if (type_.id == TypeId::Null) return {.length = column_.length, .null_count = column_.length};
  if (type_.id == TypeId::Bool) column_.values.resize(bitmap_bytes(column_.length));
  return std::move(column_);
}

}  // namespace zebra
