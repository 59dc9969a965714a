#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zebra/basic_table.h"
#include "zebra/meta_block.h"
#include "zebra/options.h"
#include "zebra/scan.h"
#include "zebra/schema.h"
#include "zebra/sort.h"
#include "zebra/status.h"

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

struct OpenTable;

// Reads a closed table. Safe to share between threads, and cheap to copy.
class BasicTable::Reader {
 public:
  // Throws InvalidState if there is no closed table at `path`.
  explicit Reader(const std::string& path, const Options& options = {});

  const Schema& schema() const;
  uint64_t num_rows() const;

  // Unset if the table is not sorted.
  const std::optional<SortInfo>& sort_info() const;

  // Checks `scan` against the schema, and reads nothing until the stream is asked for rows.
  BatchStream read(const Scan& scan = {}) const;

  // In natural order of name.
  std::vector<MetaBlockInfo> meta_blocks() const;

  // Throws MetaBlockDoesNotExist.
  MetaBlockReader meta_block(const std::string& name) const;

  // Reads the metadata of every data file, and no page.
  TableInfo info() const;

  // Checks every byte of every file, decodes every page and holds it against its statistics.
  // Returns a message for each damaged place; none means that the table is sound.
  std::vector<std::string> verify() const;

 private:
  std::shared_ptr<const OpenTable> table_;
};

}  // namespace zebra
