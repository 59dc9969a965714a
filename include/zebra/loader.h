#pragma once

#include <memory>
#include <string>

#include "zebra/arrow.h"
#include "zebra/basic_table.h"
#include "zebra/batch.h"
#include "zebra/options.h"
#include "zebra/schema.h"

namespace zebra {

// Writes a whole table in one go. The table appears, closed, when `close` returns. Until then
// nothing is visible, and what a dead loader left neither blocks the next nor gets into its table.
// One thread at a time may use a loader; it encodes on all cores by itself.
class BasicTable::Loader {
 public:
  // Throws InvalidState if `path` holds a table or other files.
  Loader(const std::string& path, const Schema& schema, const std::string& storage_hint = "",
         const Options& options = {});
  // Deletes what it wrote, unless it was closed.
  ~Loader();

  void insert(Batch batch);

  // Takes over `batch`, a record batch in any layout of the table's schema.
  void insert(const ArrowSchema& schema, ArrowArray* batch);

  void close();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
