#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "format/file/page_reader.h"
#include "format/file/page_validity.h"
#include "format/scan/open_stripe.h"

namespace zebra {

// Reads one column of a slice, a page at a time. A *mask* has a bit for each row of the slice, and
// the slack of a Buffer. Pages in which it has no bit set are not read.
class ColumnSlice {
 public:
  // Gives the same rows of the column at a position in this one's file.
  using Neighbour = std::function<ColumnSlice&(size_t position)>;

  // Requires `!chunk.all_null()`, and `first` to be a multiple of kMaxPageRows.
  ColumnSlice(const OpenChunk& chunk, size_t first, size_t rows, Neighbour neighbour);

  // Clears the bits of the pages whose statistics fail `test`.
  void prune(const ValueTest& test, uint8_t* mask) const;

  // Clears the bits of all rows that fail `test`.
  void filter(const ValueTest& test, uint8_t* mask);

  // The wanted rows, in their stored form.
  Column decode(const Selection& wanted);

  size_t pages_read() const { return pages_.pages_read(); }

 private:
  // Calls `visit(page, first row in the slice, wanted rows)` for each page with a wanted row.
  template <typename Visit>
  void for_each_page(const Selection& wanted, Visit visit);
  void fetch(const std::vector<size_t>& pages);

  void filter_page(const ValueTest& test, size_t page, const Selection& wanted, uint8_t* mask);
  void decode_page(size_t page, const Selection& wanted, Column& out);
  void read_values(size_t page, ByteReader& bytes, const Selection& wanted,
                   const PageValidity& valid, Column& out);
  void read_codes(size_t page, ByteReader& bytes, const Selection& wanted,
                  const PageValidity& valid, uint32_t* codes);
  void read_source_codes(size_t page, const Selection& wanted, uint32_t* codes);

  const OpenChunk& chunk_;
  const ChunkHead& head_;
  size_t first_page_;
  size_t end_page_;
  Neighbour neighbour_;
  std::vector<ColumnSlice*> sources_;  // Of the prediction, once a page has been fetched.
  PageReader pages_;
};

}  // namespace zebra
