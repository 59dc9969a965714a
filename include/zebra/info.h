#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace zebra {

struct ColumnInfo {
  uint64_t bytes = 0;  // On disk.
  uint64_t null_count = 0;
  std::vector<std::string> encodings;  // Each one that a chunk uses, such as "dictionary+zstd".
};

struct GroupInfo {
  std::string name;
  std::string codec;
  std::vector<size_t> columns;  // Positions in the schema.
  uint64_t bytes = 0;
};

struct PartInfo {
  std::string name;
  uint64_t num_rows = 0;
  uint64_t bytes = 0;
};

struct TableInfo {
  uint64_t bytes = 0;               // Of all data files.
  std::vector<ColumnInfo> columns;  // In schema order.
  std::vector<GroupInfo> groups;
  std::vector<PartInfo> parts;  // In row order.
};

}  // namespace zebra
