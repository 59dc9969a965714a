#pragma once

#include <array>
#include <cstddef>
#include <map>

#include "format/nest/stored_source.h"
#include "format/scan/column_slice.h"

namespace zebra {

// What one task reads of a stripe. It keeps the pages that it has read, so that a window of a
// column is fetched once however it is used.
class Slice final : public StoredSource {
 public:
  explicit Slice(const OpenStripe& stripe) : stripe_(stripe) {}
  Slice(const Slice&) = delete;

  const PartLayout& layout() const override { return stripe_.layout(); }
  bool may_have_nulls(size_t column) override;
  Column read(size_t column, size_t first, const Selection& wanted) override;
  void prune(const ColumnTest& test, size_t first, size_t count, uint8_t* mask) override;
  void filter(const ColumnTest& test, size_t first, size_t count, uint8_t* mask) override;
  [[noreturn]] void fail(size_t column, std::string_view problem) override;

  size_t pages_read() const;

 private:
  // How much of a window lies within the chunk. Fails if a wanted value does not.
  size_t clip(size_t column, size_t first, const Selection& wanted);

  // Null if the chunk's statistics settle the test; the mask then has the answer.
  ColumnSlice* undecided(const ColumnTest& test, size_t first, size_t count, uint8_t* mask);

  ColumnSlice& open(size_t column, size_t first, size_t count);

  const OpenStripe& stripe_;
  std::map<std::array<size_t, 3>, ColumnSlice> windows_;
};

}  // namespace zebra
