#include "zebra/text.h"

#include <gmock/gmock.h>

#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <random>

#include "zebra/error.h"

namespace zebra {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Type type_of(const std::string& text) { return Schema::parse("c:" + text).fields[0].type; }

template <typename T>
Column column_of(T value) {
  Column column{.length = 1};
  column.values.push(value);
  return column;
}

std::string rewritten(const std::string& type, std::string_view text) {
  return format_value(type_of(type), parse_value(type_of(type), text), 0);
}

TEST(Text, WritesWhatItReadInOneSpelling) {
  const std::vector<std::array<const char*, 3>> cases = {
      {"bool", "TRUE", "true"},
      {"bool", "0", "false"},
      {"int8", "-128", "-128"},
      {"int", "+007", "7"},
      {"long", "1.5e3", "1500"},
      {"long", "0e999999999999999999999", "0"},
      {"uint64", "18446744073709551615", "18446744073709551615"},
      {"double", "13309.60", "13309.6"},
      {"double", "-0", "-0.0"},
      {"double", ".097", "0.097"},
      {"double", "0.00001", "1e-05"},
      {"double", "123456789012", "123456789012.0"},
      {"double", "-Infinity", "-inf"},
      {"double", "-NaN", "nan"},
      {"float", "0.1", "0.1"},
      {"float16", "0.1", "0.1"},
      {"float16", "65504", "65500.0"},
      {"decimal(5,2)", "-.5", "-0.50"},
      {"decimal32(9,9)", "0", "0.000000000"},
      {"decimal(38,38)", "1e-38", "0.00000000000000000000000000000000000001"},
      {"date", "2024-02-29 00:00", "2024-02-29"},
      {"date", "-0001-12-31", "-0001-12-31"},
      {"date(ms)", "1969-12-31", "1969-12-31"},
      {"time(ms)", "13:05:00.25", "13:05:00.250"},
      {"timestamp(s)", "2024-02-29T13:05", "2024-02-29 13:05:00"},
      {"timestamp(ns)", "1969-12-31 23:59:59.999999999", "1969-12-31 23:59:59.999999999"},
      {"timestamp(s,UTC)", "2024-03-01T00:00:00+0530", "2024-02-29 18:30:00Z"},
      {"timestamp(s,-08:00)", "2024-03-01", "2024-03-01 08:00:00Z"},
      {"duration(ms)", "-P1DT1H1M0.5S", "-PT90060.5S"},
      {"duration(ms)", "10000", "PT10S"},
      {"string", "Zoë", "Zoë"},
      {"bytes", R"(a\xff\x0\)", R"(a\xFF\x5Cx0\x5C)"},
      {"bytes(2)", R"(\x00a)", R"(\x00a)"},
  };
  for (const auto& [type, text, expected] : cases) EXPECT_EQ(rewritten(type, text), expected);
}

TEST(Text, SaysWhyItRefuses) {
  const std::vector<std::array<const char*, 3>> cases = {
      {"int8", "128", "out of range"},
      {"uint32", "-1", "out of range"},
      {"long", "9223372036854775808", "out of range"},
      {"long", "1.5", "would be rounded"},
      {"long", "", "not a valid long"},
      {"long", "-", "not a valid long"},
      {"double", "1.2.3", "not a valid double"},
      {"double", "1e999", "out of range"},
      {"float16", "70000", "out of range"},
      {"decimal(3,2)", "10", "out of range"},
      {"decimal(3,2)", "1.234", "would be rounded"},
      {"date", "2023-02-29", "like 2024-02-29"},
      {"date", "1900-02-29", "not a valid date"},
      {"time(s)", "24:00:00", "not a valid time"},
      {"timestamp(ns)", "2300-01-01 00:00:00", "out of range"},
      {"timestamp(s)", "2024-01-01 00:00:00Z", "no zone"},
      {"timestamp(s,Europe/Paris)", "2024-01-01 00:00:00", "give its offset"},
      {"duration(s)", "P1M", "not a valid duration"},
      {"string", "\xC0\x80", "not UTF-8"},
      {"bytes(2)", "abc", "another length"},
      {"null", "x", "not a valid null"},
  };
  for (const auto& test : cases) {
    EXPECT_THAT([&] { rewritten(test[0], test[1]); },
                ThrowsMessage<InvalidArgument>(HasSubstr(test[2])))
        << test[1];
  }
}

template <typename T>
void expect_round_trips(const std::string& name) {
  const Type type = type_of(name);
  std::mt19937_64 random(1);
  for (int i = 0; i < 4000; ++i) {
    T value = static_cast<T>(static_cast<int64_t>(random()) >> random() % 64);
    if (i < 2) value = i == 0 ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
    const std::string text = format_value(type, column_of(value), 0);
    ASSERT_EQ(parse_value(type, text).value<T>(0), value) << name << " " << text;
    if (name == "long" || name == "uint64") {
      ASSERT_EQ(text, std::to_string(value));
    }
  }
}

TEST(Text, EveryStoredIntegerComesBack) {
  for (const char* name : {"long", "date(ms)", "timestamp(s)", "timestamp(ms,UTC)", "timestamp(us)",
                           "timestamp(ns)", "duration(s)", "duration(ns)"}) {
    expect_round_trips<int64_t>(name);
  }
  expect_round_trips<uint64_t>("uint64");
  expect_round_trips<int32_t>("date");
  expect_round_trips<int16_t>("int16");
}

TEST(Text, HalvesComeBackFromTheirShortestForm) {
  const Type half = type_of("float16");
  for (uint16_t bits = 0; bits <= 0x7C00; ++bits) {
    ASSERT_EQ(parse_value(half, format_value(half, column_of(bits), 0)).value<uint16_t>(0), bits);
  }
}

TEST(Text, DatesAgreeWithTheStandardCalendar) {
  const Type type = type_of("date");
  for (int32_t days = -719528; days < 2932897; days += 37) {
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(days))};
    std::array<char, 32> peer{};
    std::snprintf(peer.data(), peer.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    ASSERT_EQ(format_value(type, column_of(days), 0), peer.data());
    ASSERT_EQ(parse_value(type, peer.data()).value<int32_t>(0), days);
  }
}

TEST(Text, FloorPlacesLiteralsBetweenValues) {
  const auto floor = [](const char* type, const char* text) {
    const Floor found = parse_floor(type_of(type), text);
    return std::pair(static_cast<int64_t>(found.value), found.exact);
  };
  EXPECT_EQ(floor("int8", "1000"), std::pair(1000L, true));
  EXPECT_EQ(floor("int", "-2.5"), std::pair(-3L, false));
  EXPECT_EQ(floor("decimal(9,2)", "0.055"), std::pair(5L, false));
  EXPECT_EQ(floor("date", "1969-12-31 12:00:00"), std::pair(-1L, false));
  EXPECT_EQ(floor("duration(s)", "-PT0.5S"), std::pair(-1L, false));
}

Type guess(const std::vector<std::string_view>& texts) {
  TypeGuess guessed;
  for (const std::string_view text : texts) guessed.add(text);
  return guessed.type();
}

TEST(TypeGuess, NeverChangesAValue) {
  const std::vector<std::pair<std::vector<std::string_view>, const char*>> cases = {
      {{}, "null"},
      {{"TRUE", "false"}, "bool"},
      {{"0", "-9223372036854775808"}, "long"},
      {{"1", "00123"}, "string"},
      {{"+4915112345"}, "string"},
      {{"12345678901234567890"}, "string"},
      {{"1", "2.5", "1e-7", "nan", "0.30000000000000004"}, "double"},
      {{"9007199254740993", "0.5"}, "decimal(38,1)"},
      {{"0.12345678901234567890"}, "decimal(38,20)"},
      {{"9007199254740993", "1e3"}, "string"},
      {{"1e-400"}, "string"},
      {{"1", "NA"}, "string"},
      {{"1", "true"}, "string"},
      {{"12:30"}, "string"},
      {{"12:30:00.5"}, "time(ms)"},
      {{"9999-12-31"}, "date"},
      {{"2024-01-01", "2024-01-01 00:00:00.1234"}, "timestamp(us)"},
      {{"9999-12-31", "2024-01-01 00:00:00.123456789"}, "string"},
      {{"2024-01-01T00:00:00+01:00"}, "timestamp(s,UTC)"},
      {{"2024-01-01T00:00:00Z", "2024-01-01T00:00:00"}, "string"},
  };
  for (const auto& [texts, type] : cases) EXPECT_EQ(guess(texts).to_string(), type);
}

// An import guesses from a sample and trusts the parser to notice where that falls short.
TEST(TypeGuess, AgreesWithTheParser) {
  const std::vector<std::string> seeds = {"true",
                                          "-12",
                                          "1234567890123456",
                                          "0.5",
                                          "-1234.56789",
                                          "1234567890123456789.25",
                                          "1e5",
                                          "0.30000000000000004",
                                          "-123.45678901234568",
                                          "2024-02-29 12:30:00.5-01:30",
                                          "2024-02-29 12:30:00+01",
                                          "2024-02-29",
                                          "12:30:00",
                                          "2024-02-29 12:30:00",
                                          "2024-02-29T12:30:00Z",
                                          "2024-02-29 12:30:00.123456789"};
  constexpr std::string_view kAlphabet = "0019-+.:e T\xFF";
  std::mt19937 random(3);
  for (int i = 0; i < 100000; ++i) {
    const std::string& seed = seeds[random() % seeds.size()];
    std::string padded = seeds[random() % seeds.size()];
    padded.replace(random() % padded.size(), random() % 3, random() % 2,
                   kAlphabet[random() % kAlphabet.size()]);
    const size_t size = padded.size();
    padded.append(ColumnParser::kPadding, kAlphabet[random() % kAlphabet.size()]);
    const std::string_view text(padded.data(), size);
    const Type type = guess({seed});
    ColumnParser parser(type, ColumnParser::Accept::Guessed);
    ASSERT_EQ(parser.append({&text, 1}) == 1, guess({seed, text}) == type) << seed << " " << text;
    if (const Column parsed = std::move(parser).finish();
        parsed.length == 1 && type.id == TypeId::Timestamp) {
      ASSERT_EQ(parsed.value<int64_t>(0), static_cast<int64_t>(parse_floor(type, text).value))
          << text;
    }
    TypeGuess in_bulk;
    in_bulk.add(seed);
    in_bulk.add(std::span(&text, 1));
    ASSERT_EQ(in_bulk.type(), guess({seed, text})) << seed << " " << text;
  }
}

TEST(ColumnParser, KeepsNullsApartAndStopsAtARefusal) {
  const std::string one = "1" + std::string(ColumnParser::kPadding, 'x');
  for (const char* name : {"bool", "long", "double", "string", "bytes", "bytes(1)"}) {
    ColumnParser parser(type_of(name), ColumnParser::Accept::Any);
    std::vector<std::string_view> texts(21, {one.data(), 1});
    ASSERT_EQ(parser.append(texts), 21);
    texts[3] = {};
    ASSERT_EQ(parser.append(texts), 21);
    const Column column = std::move(parser).finish();
    EXPECT_EQ(column.null_count, 1);
    for (size_t row = 0; row < 42; ++row) {
      EXPECT_EQ(format_value(type_of(name), column, row),
                row == 24 ? "null" : rewritten(name, "1"));
    }
  }
  ColumnParser parser(type_of("int"), ColumnParser::Accept::Any);
  EXPECT_EQ(parser.append(std::vector<std::string_view>{{one.data(), 1}, {one.data(), 2}, {}}), 1);
  EXPECT_EQ(std::move(parser).finish().null_count, 0);
}

TEST(Text, FindsInvalidUtf8) {
  EXPECT_EQ(valid_utf8_prefix("plain text, é€😀"), 21);
  for (const char* bad : {"\x80", "\xC3", "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(valid_utf8_prefix("0123456789" + std::string(bad) + " and more"), 10);
  }
}

}  // namespace
}  // namespace zebra
