#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "zebra/basic_table.h"
#include "zebra/options.h"
#include "zebra/scan.h"
#include "zebra/schema.h"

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

// Reads a closed table. Safe to share between threads, and cheap to copy.
class BasicTable::Reader {
 public:
  // Throws InvalidState if there is no closed table at `path`.
  explicit Reader(const std::string& path, const Options& options = {});

  const Schema& schema() const;
  uint64_t num_rows() const;

  // Checks `scan` against the schema, and reads nothing until the stream is asked for rows.
  BatchStream read(const Scan& scan = {}) const;

  // Reads the directory of every data file, and no values.
  TableInfo info() const;

  // Checks every byte of every data file, decodes every page and holds it against its statistics.
  // Returns a message for each damaged place; none means that the table is sound.
  std::vector<std::string> verify() const;

 private:
  struct Impl;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace zebra
