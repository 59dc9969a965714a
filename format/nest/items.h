#pragma once

#include <cstddef>
#include <cstdint>

#include "format/nest/stored_source.h"
#include "format/nest/window.h"

namespace zebra {

// Where the items of some lists or maps are.
class Items {
 public:
  // Those of the wanted lists, at least one, in a window of the column `ends`.
  Items(StoredSource& source, size_t ends, size_t first, const Selection& wanted);

  // Selects the items. Its mask may be narrowed.
  Window& window() { return window_; }

  // The Arrow offsets of the lists, with only the items that the window still selects.
  Buffer take_offsets();

 private:
  RowRanges find(StoredSource& source, size_t ends, size_t first, const Selection& wanted);

  size_t num_lists_;
  Buffer offsets_;
  RowRanges runs_;
  Window window_;
};

}  // namespace zebra
