#pragma once

#include <memory>
#include <string>
#include <vector>

#include "format/file/part_writer.h"
#include "meta/folder/file_names.h"
#include "meta/protocol/state.h"

namespace zebra {

// Deletes the files of an attempt, as far as it can.
void remove_files(const Table& table, RecordKind kind, const RandomId& attempt);

// Owns the files of one attempt: it deletes them unless they are kept. `table` must outlive it.
class AttemptFiles {
 public:
  AttemptFiles(const Table& table, RecordKind kind) : table_(table), kind_(kind) {}
  AttemptFiles(const AttemptFiles&) = delete;
  AttemptFiles& operator=(const AttemptFiles&) = delete;
  ~AttemptFiles() { remove_unless_kept(); }

  const RandomId& attempt() const { return attempt_; }

  // Creates the files of a part.
  std::unique_ptr<PartWriter> start_part(const Options& options) const;

  // To be called before anyone else learns of the attempt, as they may commit it.
  void keep() { owned_ = false; }
  void remove_unless_kept();

  // For an attempt that is known to have lost.
  void remove();

 private:
  const Table& table_;
  const RecordKind kind_;
  const RandomId attempt_ = RandomId::generate();
  bool owned_ = true;
};

}  // namespace zebra
