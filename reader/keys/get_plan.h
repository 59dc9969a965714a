#pragma once

#include <memory>
#include <vector>

#include "format/schema/selector.h"
#include "reader/open_union.h"

namespace zebra {

// Gets with one projection, through the Reader's cache. Thread-safe.
class GetPlan {
 public:
  // Borrows `source`. Reads nothing.
  GetPlan(const OpenUnion& source, std::vector<Selector> columns);
  ~GetPlan();

  const Schema& schema() const;

  // Sets `out` to the rows of a key, in the order of a scan. It is empty, or comes from an earlier
  // call, whose memory is used again. Values may be a prefix; bytes must be a whole row key or row
  // ID, or nothing is found. Throws InvalidArgument.
  void get(const Key& key, Batch& out) const;

 private:
  struct Impl;
  std::unique_ptr<const Impl> impl_;
};

}  // namespace zebra
