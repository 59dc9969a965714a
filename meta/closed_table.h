#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "format/file/part_source.h"
#include "meta/definition.h"
#include "zebra/meta_block.h"
#include "zebra/options.h"
#include "zebra/status.h"

namespace zebra {

class TableFolder;

// The manifest of a closed table: all that a reader needs to find the data. Thread-safe.
// Its list of parts and meta blocks is read at the first call that needs it.
class ClosedTable {
 public:
  // Throws InvalidState if `path` holds no table, or one that is not closed.
  ClosedTable(const std::string& path, const Options& options);

  const TableFolder& folder() const;
  const RandomId& id() const;
  const TableDefinition& definition() const;

  // For each group, as of the time of opening. With all of them gone, there are no parts or rows.
  const std::vector<bool>& dropped_groups() const;

  uint64_t num_rows() const;

  // Parts are numbered in row order.
  size_t num_parts() const;
  std::string part_name(size_t part) const;
  uint64_t part_rows(size_t part) const;
  // Opening a file whose group has been dropped since throws InvalidState.
  PartSource part(size_t part) const;

  // In natural order of name.
  std::vector<MetaBlockInfo> meta_blocks() const;

  // Throws MetaBlockDoesNotExist.
  MetaBlockReader meta_block(const std::string& name) const;
  std::string meta_block_path(const std::string& name) const;  // As messages show it.

  // Makes the files of `part` pooled ones (see file_pool.h), so that any number can be in use.
  void pool_files() { pools_files_ = true; }

 private:
  struct Impl;
  std::shared_ptr<const Impl> impl_;
  bool pools_files_ = false;
};

}  // namespace zebra
