#pragma once

#include <cstddef>

namespace zebra {

// The first of [begin, end) that is not `before`, which holds for some first ones and no others.
// It has no branch to mispredict.
template <typename Before>
size_t first_not(size_t begin, size_t end, Before before) {
  if (begin == end) return end;
  for (size_t count = end - begin; count > 1; count -= count / 2) {
    begin += before(begin + count / 2 - 1) ? count / 2 : 0;
  }
  return begin + (before(begin) ? 1 : 0);
}

}  // namespace zebra
