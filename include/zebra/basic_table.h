#pragma once

#include <string>
#include <string_view>

#include "zebra/options.h"
#include "zebra/status.h"

namespace zebra {

// A write-once columnar table, stored as a folder.
//
// The functions here work on a path, whatever state its table is in. After a kill or an IoError,
// calling one again finishes its job. All but `drop` throw InvalidState if there is no table.
class BasicTable {
 public:
  BasicTable() = delete;

  class Writer;  // writer.h: many inserters, in any number of processes.
  class Loader;  // loader.h: a whole table in one go, all or nothing.
  class Reader;  // reader.h

  static TableStatus status(const std::string& path, const Options& options = {});

  // Commits what `TableInserter::prepare` returned, in any process and any number of times.
  // Throws TableClosed if the table was closed without a part of that name.
  static CommitResult commit(const std::string& path, std::string_view token,
                             const Options& options = {});

  // Checks the committed parts, seals the table, and deletes what other attempts left. If a check
  // fails it throws InvalidState, or Corruption for a lost or cut file, and the table stays open. A
  // closed table stays as it is.
  static void close(const std::string& path, const CloseOptions& how = {},
                    const Options& options = {});

  // Each takes something out of an open table, so that its name can be written anew. They return
  // false if nothing of that name is committed, and throw TableClosed if it is too late.
  static bool drop_part(const std::string& path, const std::string& name,
                        const Options& options = {});
  static bool drop_meta_block(const std::string& path, const std::string& name,
                              const Options& options = {});

  // Deletes the data of one column group of a closed table; its columns read as null from then on.
  // Returns false if it was dropped before. Throws InvalidArgument for an unknown name, and for a
  // group that holds a sort or version column.
  static bool drop_group(const std::string& path, const std::string& name,
                         const Options& options = {});

  // Deletes a table, open, closed or damaged, but no file that Zebra did not write. Returns false
  // if there was nothing to delete.
  static bool drop(const std::string& path, const Options& options = {});
};

}  // namespace zebra
