#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "format/file/part_source.h"
#include "meta/definition.h"
#include "zebra/options.h"

namespace zebra {

// The manifest of a closed table: all that a reader needs to find the data. Thread-safe.
class ClosedTable {
 public:
  // Throws InvalidState if `path` holds no table, or one that is not closed.
  ClosedTable(const std::string& path, const Options& options);

  const TableDefinition& definition() const;
  uint64_t num_rows() const;

  // Parts are numbered in row order.
  size_t num_parts() const;
  std::string part_name(size_t part) const;
  PartSource part(size_t part) const;

 private:
  struct Impl;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace zebra
