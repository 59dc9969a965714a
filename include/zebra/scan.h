#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "zebra/arrow.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// What to read from a table.
struct Scan {
  // The names of the columns to return, in order. Unset means all; empty means only row counts.
  std::optional<std::vector<std::string>> columns;

  // An SQL condition that rows must meet, such as `price < 10 AND name LIKE 'A%'`. It may name any
  // column. Empty means every row.
  std::string where;

  std::optional<uint64_t> limit;
};

// Splits a projection such as `id, "unit price"` into names. Throws InvalidArgument.
std::vector<std::string> parse_projection(std::string_view text);

// The rows of a scan, in table order, decoded a bounded distance ahead on all cores.
// One thread at a time may use a stream. It may outlive its Reader.
class BatchStream {
 public:
  struct Impl;
  explicit BatchStream(std::unique_ptr<Impl> impl);
  BatchStream(BatchStream&&) noexcept;
  BatchStream& operator=(BatchStream&&) noexcept;
  ~BatchStream();

  const Schema& schema() const;

  // The next rows, at least one, or nothing at the end. Once it has thrown, it always throws.
  std::optional<Batch> next();

 private:
  std::unique_ptr<Impl> impl_;
};

// Moves `stream` into `out`, which the caller must release.
void export_stream(BatchStream stream, ArrowArrayStream* out);

}  // namespace zebra
