#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "zebra/batch.h"

namespace zebra {

// Tells from codes alone where a word may be. It can start only in a symbol that holds it, or in
// one that ends as the word begins while the next begins as the word goes on.
class WordFinder {
 public:
  // Requires a word that is not empty.
  WordFinder(const Column& symbols, std::string_view word);

  // Writes for each code how often the word may start in it or before it. Both arrays have the
  // slack of a Buffer. Throws Malformed.
  void count_starts(const uint32_t* codes, size_t count, uint32_t* starts) const;

 private:
  // For each symbol, bit n > 0 says that it ends with the word's first n bytes, and bit 0 that it
  // holds the word. Bit 16 + n says that it can follow such a symbol.
  std::vector<uint32_t> fits_;
};

}  // namespace zebra
