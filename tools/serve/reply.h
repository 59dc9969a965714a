#pragma once

#include <cstddef>
#include <vector>

#include "hbase_types.h"
#include "zebra/scanner.h"

namespace zebra::cli {

// Puts results in Thrift's forms. Throws InvalidArgument once they are too much for one reply,
// since a client may take a shorter list than it asked for as the end of its scan.
class Reply {
 public:
  // `result` must have one version of each column.
  void add_row(const Result& result, bool in_order, std::vector<thrift::Row>& rows);

  void add_values(const Result& result, std::vector<thrift::Value>& values);

 private:
  void fill(const Cell& cell, thrift::Value& value);

  size_t bytes_ = 0;
};

}  // namespace zebra::cli
