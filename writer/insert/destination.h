#pragma once

#include <optional>
#include <string>

#include "meta/folder/file_names.h"
#include "meta/protocol/state.h"
#include "zebra/status.h"

namespace zebra {

// What inserters and meta blocks commit to: an open table, or a one-shot write. Thread-safe.
class Destination {
 public:
  Destination(Table table, Options options)
      : table_(std::move(table)), options_(std::move(options)) {}
  virtual ~Destination() = default;

  const Table& table() const { return table_; }
  const Options& options() const { return options_; }

  virtual std::string token(const Record& part) const = 0;

  // As `commit_record`.
  virtual CommitResult commit(RecordKind kind, const Record& record) = 0;

  // For a part that could not be finished. If the table is closed, which deletes the files of
  // attempts that still run, this answers as `commit` would have.
  virtual std::optional<CommitResult> verdict_if_closed(const Record& part) = 0;

 private:
  const Table table_;
  const Options options_;
};

}  // namespace zebra
