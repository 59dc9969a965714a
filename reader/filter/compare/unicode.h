#pragma once

#include <string>
#include <string_view>

#include "zebra/batch.h"

namespace zebra {

// `bytes` as Java decodes UTF-8: with U+FFFD for what is invalid. The result may lie in `scratch`.
std::string_view repaired_utf8(std::string_view bytes, std::string& scratch);

// Searches such text after Java's `toLowerCase(Locale.ROOT)`. Threads may share it.
class CaselessSearch {
 public:
  explicit CaselessSearch(std::string_view needle);

  bool is_found_in(std::string_view bytes) const;

  // A bit for each of `texts`, clear if it is sure not to be found there. Far quicker than asking.
  Buffer candidates(const Column& texts) const;

 private:
  std::string needle_;
  bool needle_is_ascii_;
};

}  // namespace zebra
