// Floats as text, held against the standard library.

#include <gtest/gtest.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <random>

#include "tests/support/every_target.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using FloatText = test::EveryTarget;

template <typename T, typename... How>
std::string printed(T value, How... how) {
  std::array<char, 400> chars{};
  return {chars.data(), std::to_chars(chars.begin(), chars.end(), value, how...).ptr};
}

template <typename T>
void expect_shortest_forms(TypeId id) {
  std::vector<T> values = {0, -T{0}, static_cast<T>(1e-4), INFINITY};
  for (int exponent = -20; exponent < 60; ++exponent) {
    const T power = std::ldexp(T{1}, exponent);
    values.insert(values.end(),
                  {power, std::nextafter(power, T{0}), -std::nextafter(power, 2 * power)});
  }
  std::mt19937_64 random(2);
  for (int i = 0; i < 30000; ++i) {
    const auto digits = static_cast<double>(random() >> random() % 64);
    values.push_back(static_cast<T>(digits / std::pow(10.0, random() % 24)));
    values.push_back(static_cast<T>(-std::ldexp(digits, -static_cast<int>(random() % 80))));
  }
  Column column{.length = values.size()};
  column.values.append(values.data(), values.size() * sizeof(T));
  std::vector<ShortText> texts(values.size());
  format_values({.id = id}, column, 0, texts);
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string text(texts[i].chars.data(), texts[i].size);
    ASSERT_EQ(parse_value({.id = id}, text).value<T>(0), values[i]) << text;
    if (std::abs(values[i]) < 1e-4 || std::abs(values[i]) >= 2 / std::numeric_limits<T>::epsilon())
      continue;
    const std::string peer = printed(values[i], std::chars_format::fixed);
    ASSERT_EQ(text, peer.find('.') == std::string::npos ? peer + ".0" : peer);
  }
}

TEST_P(FloatText, HasTheFewestDigits) {
  expect_shortest_forms<double>(TypeId::Double);
  expect_shortest_forms<float>(TypeId::Float);
}

TEST_P(FloatText, LongDecimalsAreGuessedToBeDoublesOnlyIfTheyComeBack) {
  const Type type{.id = TypeId::Double};
  std::mt19937_64 random(4);
  for (int i = 0; i < 100000; ++i) {
    const auto form = i % 7 < 2 ? std::chars_format::scientific : std::chars_format::fixed;
    const double near =
        std::ldexp(static_cast<double>((random() >> 11 >> i % 2 * (random() % 53)) + 1), -53) *
        std::pow(10.0, static_cast<int>(random() % 56) - 40);
    std::string text =
        i % 3 == 0 ? printed(near, form) : printed(near, form, static_cast<int>(1 + random() % 24));
    char& last_digit = text[std::min(text.find('e'), text.size()) - 1];
    if (i % 5 == 0) last_digit = static_cast<char>('1' + random() % 9);
    if (last_digit == '0') continue;
    const double value = std::strtod(text.c_str(), nullptr);
    const bool comes_back = text == printed(value, form);
    text.reserve(text.size() + ColumnParser::kPadding);
    const std::array<std::string_view, 1> texts = {text};
    TypeGuess guess;
    guess.add(texts);
    ASSERT_EQ(parse_value(type, text).value<double>(0), value) << text;
    if (text.find('.') != std::string::npos) {
      ASSERT_EQ(guess.type() == type, comes_back) << text;
    }
    ColumnParser parser(type, ColumnParser::Accept::Guessed);
    ASSERT_EQ(parser.append(texts) == 1, comes_back) << text;
    if (!comes_back) continue;
    ASSERT_EQ(std::move(parser).finish().value<double>(0), value) << text;
  }
}

TEST_P(FloatText, AColumnMayMixSpellingsUpToItsFirstFault) {
  const std::vector<std::string> spellings = {"0.30000000000000004",
                                              "5",
                                              "",
                                              "-1234.5678901234567",
                                              "0.5",
                                              "1.2345678901234568e-21",
                                              "1e+30",
                                              "1700000000.125",
                                              "-0.0",
                                              "0.00012345678901234567"};
  for (const char* fault : {"0.3000000000000000x", "00.30000000000000004", "1.2.4567890123456",
                            "--1.2345678901234567", "0.1234567890123456e-", "1234567890123456."}) {
    std::mt19937_64 random(5);
    std::vector<std::string> owned(500);
    std::vector<std::string_view> texts;
    for (std::string& text : owned) {
      text = texts.size() == 480 ? fault : spellings[random() % spellings.size()];
      text.reserve(text.size() + ColumnParser::kPadding);
      texts.push_back(text.empty() ? std::string_view() : text);
    }
    ColumnParser parser({.id = TypeId::Double}, ColumnParser::Accept::Guessed);
    ASSERT_EQ(parser.append(std::span(texts).first(100)), 100);
    ASSERT_EQ(parser.append(std::span(texts).subspan(100)), 380) << fault;
    const Column column = std::move(parser).finish();
    for (size_t i = 0; i < column.length; ++i) {
      ASSERT_EQ(column.is_null(i), owned[i].empty());
      ASSERT_EQ(column.value<uint64_t>(i),
                std::bit_cast<uint64_t>(std::strtod(owned[i].c_str(), nullptr)));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, FloatText, testing::ValuesIn(FloatText::all()), FloatText::name);

}  // namespace
}  // namespace zebra
