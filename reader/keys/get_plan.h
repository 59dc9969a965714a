#pragma once

#include <memory>
#include <span>
#include <vector>

#include "format/schema/selector.h"
#include "reader/open_union.h"
#include "zebra/lookup.h"

namespace zebra {

// Gets with one projection, as Lookup describes them. Thread-safe.
class GetPlan {
 public:
  // Borrows `source`. Reads nothing. Throws InvalidArgument.
  GetPlan(const OpenUnion& source, std::vector<Selector> columns, bool latest = false);
  ~GetPlan();

  const Schema& schema() const;

  void get(const Key& key, Batch& out) const;
  KeyedRows get_many(std::span<const Key> keys) const;

 private:
  struct Impl;
  std::unique_ptr<const Impl> impl_;
};

}  // namespace zebra
