#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/encoding/codebook.h"

namespace zebra {

// The codes of one chunk that pass a test.
class CodeSet {
 public:
  CodeSet(const Codebook& codebook, const ValueTest& test);

  bool empty() const { return ranges_.empty(); }

  // For at most a page: sets the bit of each code that is in the set. Overwrites `codes`.
  void mark(uint32_t* codes, size_t count, uint8_t* bits) const;

 private:
  std::vector<CodeRange> ranges_;
  std::vector<uint32_t> flags_;  // For many ranges of few codes: 1 or 0 for each code.
};

}  // namespace zebra
