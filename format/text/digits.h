#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "format/base/bytes.h"
#include "zebra/schema.h"

// Decimal digits, eight at a time in one word. Numbers of mixed lengths would mispredict a loop
// over their digits at almost every value.

namespace zebra {

constexpr uint64_t each_byte(uint8_t byte) { return 0x0101010101010101U * byte; }

inline constexpr auto kPowersOfTen = [] {
  std::array<uint64_t, 20> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

// For exponents up to 38.
constexpr Int128 power_of_ten(int exponent) {
  const auto half = static_cast<size_t>(exponent / 2);
  return Int128{kPowersOfTen[half]} * kPowersOfTen[static_cast<size_t>(exponent) - half];
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// `values` is text with '0' taken from each byte by XOR.
inline bool all_digits(uint64_t values) {
  return ((values | (values + each_byte(0x76))) & each_byte(0x80)) == 0;
}

// Among the 8 bytes at `text`.
inline size_t count_leading_digits(const char* text) {
  const uint64_t values = load<uint64_t>(text) ^ each_byte('0');
  return static_cast<size_t>(
             std::countr_zero((values | (values + each_byte(0x76))) & each_byte(0x80))) /
         8;
}

// The number that eight digit values spell.
inline uint64_t join_digits(uint64_t values) {
  values = (values * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FFU;
  values = (values * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFFU;
  return values * (1 + (uint64_t{10000} << 32)) >> 32;
}

// The first `count` digit values at `text`, 1 to 8 of them, behind leading zeros. Reads 8 bytes.
inline uint64_t load_digits(const char* text, size_t count) {
  return (load<uint64_t>(text) ^ each_byte('0')) << (64 - 8 * count);
}

// Reads 1 to 16 digits, and up to 7 bytes past them. Returns false for anything else.
inline bool read_digits(const char* text, size_t count, uint64_t& number) {
  if (count - 1 < 8) [[likely]] {
    const uint64_t values = load_digits(text, count);
    number = join_digits(values);
    return all_digits(values);
  }
  if (count - 1 >= 16) return false;
  const uint64_t high = load_digits(text, count - 8);
  const uint64_t low = load_digits(text + count - 8, 8);
  number = join_digits(high) * kPowersOfTen[8] + join_digits(low);
  return all_digits(high) && all_digits(low);
}

// The four digit values of each number below 10,000. Arithmetic would be a long chain of products.
inline constexpr auto kFourDigits = [] {
  std::array<uint32_t, 10000> table{};
  for (uint32_t i = 0; i < table.size(); ++i) {
    table[i] = i / 1000 | i / 100 % 10 << 8 | i / 10 % 10 << 16 | i % 10 << 24;
  }
  return table;
}();

// The eight digit values of a number below 10^8.
inline uint64_t split_digits(uint64_t number) {
  const auto narrow = static_cast<uint32_t>(number);
  return kFourDigits[narrow / 10000] | uint64_t{kFourDigits[narrow % 10000]} << 32;
}

// The writers return the end of their text, and may overwrite 7 bytes past it.

// Exactly `count` digits, 1 to 8 of them.
inline char* write_few_digits(uint64_t number, size_t count, char* out) {
  store(out, (split_digits(number) | each_byte('0')) >> (64 - 8 * count));
  return out + count;
}

// Exactly `count` digits, at least one.
inline char* write_digits(uint64_t number, size_t count, char* out) {
  if (count <= 8) return write_few_digits(number, count, out);
  out = write_digits(number / kPowersOfTen[8], count - 8, out);
  return write_few_digits(number % kPowersOfTen[8], 8, out);
}

// For a number below 10^8.
inline char* write_small(uint64_t number, char* out) {
  const uint64_t values = split_digits(number);
  const auto zero_bits = static_cast<size_t>(std::countr_zero(values | uint64_t{1} << 56) & 56);
  store(out, (values | each_byte('0')) >> zero_bits);
  return out + 8 - zero_bits / 8;
}

inline char* write_large(uint64_t number, char* out) {
  const uint64_t high = number / kPowersOfTen[8];
  out = high < kPowersOfTen[8] ? write_small(high, out) : write_large(high, out);
  return write_few_digits(number % kPowersOfTen[8], 8, out);
}

inline char* write_unsigned(uint64_t number, char* out) {
  return number < kPowersOfTen[8] ? write_small(number, out) : write_large(number, out);
}

inline char* write_sign(bool negative, char* out) {
  *out = '-';
  return out + static_cast<size_t>(negative);
}

inline uint64_t magnitude_of(int64_t number) {
  const auto sign = static_cast<uint64_t>(number >> 63);
  return (static_cast<uint64_t>(number) ^ sign) - sign;
}

}  // namespace zebra
