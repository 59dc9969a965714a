#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <vector>

#include "hbase_types.h"
#include "tools/serve/limits.h"
#include "zebra/scanner.h"

namespace zebra::cli {

// The scanners that clients have open. Any connection may use one, but it ends with its `owner`,
// the one that opened it. Safe to share between threads.
class OpenScanners {
 public:
  explicit OpenScanners(const Limits& limits) : limits_(limits) {}

  // Throws InvalidState if too many are open.
  int32_t add(Scanner scanner, bool in_order, const void* owner);

  // The next `count` rows, fewer only at the end. Once it has thrown for a scanner, it always does.
  // Both throw thrift::IllegalArgument for an `id` that is not open.
  std::vector<thrift::Row> fetch(int32_t id, int32_t count);
  void close(int32_t id);

  void close_all_of(const void* owner);
  void close_idle();

 private:
  struct Cursor;

  std::shared_ptr<Cursor> find(int32_t id);
  template <typename Predicate>
  void close_if(const Predicate& predicate);

  Limits limits_;
  std::mutex mutex_;
  std::map<int32_t, std::shared_ptr<Cursor>> cursors_;
  // So that an ID from before a restart does not take rows from another's scan.
  std::mt19937 random_{std::random_device()()};
};

}  // namespace zebra::cli
