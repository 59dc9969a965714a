#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "zebra/cell.h"

namespace zebra {

// The cells of one row in HBase's order, at least one. With `Scan::batch`, a run of them.
struct Result {
  std::string_view row;
  std::span<const Cell> cells;
};

// Some results in the order of their scan. It keeps their bytes alive, as does each copy of it.
class Results {
 public:
  Results() = default;
  Results(std::span<const Result> results, std::shared_ptr<const void> owner)
      : results_(results), owner_(std::move(owner)) {}

  bool empty() const { return results_.empty(); }
  size_t size() const { return results_.size(); }
  const Result& operator[](size_t i) const { return results_[i]; }
  auto begin() const { return results_.begin(); }
  auto end() const { return results_.end(); }

  // Without the first `count`.
  Results from(size_t count) const { return {results_.subspan(count), owner_}; }

 private:
  std::span<const Result> results_;
  std::shared_ptr<const void> owner_;
};

// The results of a scan, built a bounded distance ahead on all cores. One thread at a time may use
// a scanner. It may outlive its Reader. Once it has thrown, it always throws.
class Scanner {
 public:
  struct Impl;
  explicit Scanner(std::unique_ptr<Impl> impl);
  Scanner(Scanner&&) noexcept;
  Scanner& operator=(Scanner&&) noexcept;
  ~Scanner();

  // The next result, which lasts until the next call, or null at the end.
  const Result* next();

  // As many of the next results as are at hand; none only at the end.
  Results next_results();

 private:
  std::unique_ptr<Impl> impl_;
};

constexpr size_t kLongestByteEscape = 4;  // \xNN

// Writes `bytes` as HBase shows them, in printable ASCII, and returns the end.
char* write_escaped_bytes(std::string_view bytes, char* out);

}  // namespace zebra
