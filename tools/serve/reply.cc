#include "tools/serve/reply.h"

#include <fmt/core.h>

#include <string>

#include "tools/serve/limits.h"
#include "zebra/error.h"

namespace zebra::cli {
namespace {

constexpr size_t kCellOverhead = 128;  // About what a cell takes in memory beyond its bytes.

std::string column_of(const Cell& cell) {
  std::string column(cell.family);
  column += ':';
  column += cell.qualifier;
  return column;
}

}  // namespace

void Reply::add_row(const Result& result, bool in_order, std::vector<thrift::Row>& rows) {
  bytes_ += result.row.size() + sizeof(thrift::Row);
  thrift::Row& row = rows.emplace_back();
  row.key = result.row;
  row.__isset.in_order = in_order;
  row.__isset.by_column = !in_order;
  if (in_order) row.in_order.reserve(result.cells.size());
  for (const Cell& cell : result.cells) {
    if (in_order) {
      thrift::NamedValue& named = row.in_order.emplace_back();
      named.column = column_of(cell);
      fill(cell, named.value);
    } else {
      fill(cell, row.by_column.try_emplace(row.by_column.end(), column_of(cell))->second);
    }
  }
}

void Reply::add_values(const Result& result, std::vector<thrift::Value>& values) {
  for (const Cell& cell : result.cells) fill(cell, values.emplace_back());
}

void Reply::fill(const Cell& cell, thrift::Value& value) {
  bytes_ += cell.family.size() + cell.qualifier.size() + cell.value.size() + kCellOverhead;
  if (bytes_ > kMaxReplyBytes) {
    throw InvalidArgument(
        fmt::format("the reply would take more than {} MiB; ask for fewer rows "
                    "or columns at a time",
                    kMaxReplyBytes >> 20));
  }
  value.bytes = cell.value;
  value.timestamp = cell.timestamp;
}

}  // namespace zebra::cli
