#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace zebra::cli {

constexpr int32_t kMaxCallBytes = 16 << 20;
constexpr int32_t kMaxListItems = 1'000'000;
constexpr size_t kMaxReplyBytes = size_t{256} << 20;
constexpr size_t kMaxOpenTables = 64;
constexpr size_t kScannerMemory = size_t{8} << 20;

// Those that the command's flags set.
struct Limits {
  size_t connections = 256;
  size_t scanners = 256;
  // For a scanner that is not used, and for a client that stalls in the middle of a call.
  std::chrono::seconds patience{60};
};

}  // namespace zebra::cli
