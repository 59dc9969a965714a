#pragma once

#include <cstddef>
#include <memory>

namespace zebra {

class Storage;

struct Options {
  // Where tables live. Null means the local file system.
  std::shared_ptr<Storage> storage;

  // The most threads that one scan or one inserter keeps busy. 0 means every core.
  size_t threads = 0;

  // Roughly the most bytes that one scan or one inserter holds.
  size_t memory_budget = size_t{256} << 20;
};

}  // namespace zebra
