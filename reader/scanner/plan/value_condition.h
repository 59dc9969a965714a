#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "reader/scanner/plan/byte_test.h"

namespace zebra {

// Turns tests of cells' bytes into conditions on the scalars that they are made from.
class ValueConditions {
 public:
  // Passes the values whose bytes pass `test`, and no null. If `test` may throw, others pass too.
  Condition of(const std::shared_ptr<const ByteTest>& test, const Type& type, size_t column);

 private:
  // A wide table has many columns of one type.
  std::map<std::pair<std::shared_ptr<const ByteTest>, std::string>, std::vector<OrdinalRange>>
      known_;
};

// Whether the condition for `test` passes nothing else.
bool is_exact_on(const ByteTest& test, const Type& type);

}  // namespace zebra
