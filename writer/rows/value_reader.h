#pragma once

#include <list>
#include <vector>

#include "zebra/batch.h"
#include "zebra/value.h"

namespace zebra {

// The opposite of a ColumnFiller. Text points into its column, and items into the reader.
class ValueReader {
 public:
  Value at(const Type& type, const Column& column, size_t row);

 private:
  Value nested_at(const Type& type, const Column& column, size_t row);

  std::list<std::vector<Value>> items_;
  std::list<std::vector<Value::Entry>> entries_;
};

}  // namespace zebra
