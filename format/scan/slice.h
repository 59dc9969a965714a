#pragma once

#include <cstddef>
#include <unordered_map>

#include "format/scan/column_slice.h"

namespace zebra {

// Some whole pages' worth of a stripe's rows: what one task reads. It keeps the pages that it has
// read, so that a column is fetched once however it is used. Masks are as in ColumnSlice.
class Slice {
 public:
  // `first` is a multiple of kMaxPageRows, and so is `first + rows` unless the stripe ends there.
  Slice(const OpenStripe& stripe, size_t first, size_t rows)
      : stripe_(stripe), first_(first), rows_(rows) {}
  Slice(const Slice&) = delete;

  // Clears the bits of the rows that fail `condition`.
  void filter(const Condition& condition, uint8_t* mask);

  // The wanted rows of a column, as users see them.
  Column read(size_t position, const Selection& wanted);

  // Requires the column to hold a value in this stripe.
  ColumnSlice& column(size_t position);

 private:
  // Statistics alone are tried on all of a condition before any page is read for a part of it.
  enum class Pass : uint8_t { Statistics, Values };

  void narrow(const Condition& condition, Pass pass, uint8_t* mask);
  void narrow(const AllOf& all, Pass pass, uint8_t* mask);
  void narrow(const AnyOf& any, Pass pass, uint8_t* mask);
  void narrow(const ColumnTest& test, Pass pass, uint8_t* mask);
  void narrow(const ColumnComparison& comparison, Pass pass, uint8_t* mask);

  const OpenStripe& stripe_;
  size_t first_;
  size_t rows_;
  std::unordered_map<size_t, ColumnSlice> columns_;
};

}  // namespace zebra
