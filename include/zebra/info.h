#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace zebra {

struct ColumnInfo {
  uint64_t bytes = 0;                  // On disk, with those of its children.
  uint64_t null_count = 0;             // A field of a null record counts as null.
  std::vector<std::string> encodings;  // Each one that a chunk uses, such as "dictionary+zstd".

  // The least and the greatest value of a scalar, as text, if statistics tell them. Of a long
  // string they tell only the start, which is then followed by "…".
  std::optional<std::string> min;
  std::optional<std::string> max;

  std::vector<ColumnInfo> children;  // One for each child of its type.
};

struct GroupInfo {
  std::string name;
  std::string codec;
  std::vector<size_t> columns;      // Positions in the schema.
  std::vector<std::string> pieces;  // Such as `pos.x` or `tags#{a|b}`.
  int versions = 0;
  bool dropped = false;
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
  std::vector<PartInfo> parts;      // Those of each table in turn, in row order.
  std::vector<std::string> losses;  // What was lost when these rows were salvaged.
};

}  // namespace zebra
