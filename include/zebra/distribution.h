#pragma once

#include <cstdint>
#include <optional>

#include "zebra/key.h"

namespace zebra {

// The rows from one key up to that of the next share.
struct KeyShare {
  Key first_key;
  uint64_t num_rows = 0;
  uint64_t bytes = 0;  // About as many as reading them takes.
};

struct ReaderStatus {
  uint64_t bytes = 0;  // Of the data files of all groups that are not dropped.
  uint64_t num_rows = 0;

  // Unset if the rows are not sorted, or there are none.
  std::optional<Key> first_key;
  std::optional<Key> last_key;
};

}  // namespace zebra
