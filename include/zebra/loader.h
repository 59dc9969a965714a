#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "zebra/arrow.h"
#include "zebra/basic_table.h"
#include "zebra/batch.h"
#include "zebra/inserter.h"
#include "zebra/meta_block.h"
#include "zebra/options.h"
#include "zebra/schema.h"

namespace zebra {

// Writes a whole table in one go. The table appears, closed, when `close` returns. Until then
// nothing is visible, and what a dead loader left neither blocks the next nor gets into its table.
// Rows may come in any order; those of a sorted table are sorted within the memory budget.
class BasicTable::Loader {
 public:
  // Throws InvalidState if `path` holds a table or other files. The arguments are a Writer's.
  Loader(const std::string& path, const Schema& schema, const std::string& storage_hint,
         const std::string& sort_columns, const std::string& comparator,
         const Options& options = {});
  Loader(const std::string& path, const Schema& schema, const std::string& storage_hint = "",
         const Options& options = {})
      : Loader(path, schema, storage_hint, "", "", options) {}
  // Deletes what it wrote, unless it was closed.
  ~Loader();
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;

  // These add to the part `part-0`, as a TableInserter does, from one thread at a time. They encode
  // on all cores by themselves.
  void insert(Batch batch);
  void insert(const ArrowSchema& schema, ArrowArray* batch);

  // A further part, for any thread. Closing the inserter hands the part to this loader, where the
  // first of each name wins; it is in a table only once the loader is closed.
  TableInserter get_inserter(const std::string& name);

  // Takes a part that was prepared, in any process, by an inserter of a loader with the same
  // arguments. That loader need never be closed.
  CommitResult commit(std::string_view token);

  MetaBlockWriter create_meta_block(const std::string& name);

  // Parts come in natural order of name or, if the table is sorted, are merged where they overlap.
  // Closing again does nothing, or settles a close that threw IoError.
  void close();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
