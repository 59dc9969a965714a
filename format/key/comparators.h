#pragma once

#include <cstdint>
#include <string>

#include "zebra/sort.h"

namespace zebra {

// What is known of a comparator without calling it, so that sorting can work on bytes.
enum class ByteOrder : uint8_t { Ascending, Descending, AscendingLowerCase, Unknown };

struct NamedComparator {
  std::string name;
  Comparator compare;
  ByteOrder byte_order = ByteOrder::Unknown;
};

constexpr uint8_t to_lower_ascii(uint8_t byte) {
  return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}

// Null if there is none of that name. A comparator lives as long as the process.
const NamedComparator* find_comparator(const std::string& name);

// Like `find_comparator`, but throws InvalidArgument.
const NamedComparator& require_comparator(const std::string& name);

}  // namespace zebra
