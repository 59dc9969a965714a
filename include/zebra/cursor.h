#pragma once

#include <cstddef>
#include <memory>

#include "zebra/batch.h"
#include "zebra/key.h"

namespace zebra {

// A place among the rows of a scan, at first on the first of them. One thread at a time may use a
// cursor. It may outlive its Reader. Once a read has thrown, every call that moves it throws.
class Cursor {
 public:
  struct Impl;
  explicit Cursor(std::unique_ptr<Impl> impl);
  Cursor(Cursor&&) noexcept;
  Cursor& operator=(Cursor&&) noexcept;
  ~Cursor();

  const Schema& schema() const;
  bool at_end() const;

  // It is on row `row()` of `batch()`, which lasts until it moves. Both require `!at_end()`.
  const Batch& batch() const;
  size_t row() const;

  // Goes to the next row. Returns false on reaching the end.
  bool advance();

  // Goes, backwards if need be, to the scan's first row that does not come before `key`, and
  // returns whether that has the key. A cursor that is at the end stays there.
  bool seek_to(const Key& key);

  void seek_to_end();

 private:
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
