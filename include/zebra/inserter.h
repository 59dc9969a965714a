#pragma once

#include <initializer_list>
#include <memory>
#include <string>

#include "zebra/arrow.h"
#include "zebra/batch.h"
#include "zebra/status.h"
#include "zebra/value.h"

namespace zebra {

// One attempt at one part of a table. Of the inserters that share a name, the first to commit
// takes effect, whole, and no other.
//
// One thread at a time may use an inserter; it encodes on all cores by itself. It may outlive its
// Writer. After a fork it stays the parent's.
class TableInserter {
 public:
  class Impl;
  explicit TableInserter(std::unique_ptr<Impl> impl);
  TableInserter(TableInserter&&) noexcept;
  TableInserter& operator=(TableInserter&&) noexcept;
  // Aborts, unless it was prepared or closed.
  ~TableInserter();

  // A row or batch that does not fit the schema, or is out of order, is refused whole with
  // InvalidArgument, and the inserter goes on. After any other error it can only be aborted.
  void insert(Row row);
  void insert(std::initializer_list<Value> row) { insert(Row(row.begin(), row.size())); }
  void insert(Batch batch);
  // Takes over `batch`, a record batch in any layout, with the table's columns in order. A numeric
  // column may be of another type, if its values fit as those of a row must.
  void insert(const ArrowSchema& schema, ArrowArray* batch);

  // Makes the rows durable without committing them, and returns a token of ASCII text for
  // `BasicTable::commit`. It holds none of the table's values. No more rows may follow.
  std::string prepare();

  // Prepares and commits. Closing again gives the same answer, or settles a close that threw
  // IoError. Throws TableClosed if the table was closed without a part of this name.
  CommitResult close();

  // Gives up, and deletes what was written. Once there is a token, or a commit was tried, the files
  // stay until the table is closed, as that commit may yet take effect.
  void abort();

 private:
  friend class PartitionedInserter;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra
