#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "zebra/basic_table.h"
#include "zebra/error.h"
#include "zebra/inserter.h"
#include "zebra/meta_block.h"
#include "zebra/options.h"
#include "zebra/schema.h"
#include "zebra/sort.h"

namespace zebra {

// A handle on an open table. One process creates the table, any number reopen it and insert, and
// one closes it. Safe to share between threads. Destroying it leaves the table open.
class BasicTable::Writer {
 public:
  // Creates a table, or joins an open one of the same definition to which nothing is committed yet.
  // Throws InvalidState for any other table, and for a folder that holds other files.
  // `sort_columns` is a list such as `city, day DESC`; blank means unsorted. An empty `comparator`
  // means `memcmp`.
  Writer(const std::string& path, const Schema& schema, const std::string& storage_hint,
         const std::string& sort_columns, const std::string& comparator,
         const Options& options = {});
  Writer(const std::string& path, const std::string& schema, const std::string& storage_hint,
         const std::string& sort_columns, const std::string& comparator,
         const Options& options = {})
      : Writer(path, Schema::parse(schema), storage_hint, sort_columns, comparator, options) {}

  // The same, for an unsorted table.
  Writer(const std::string& path, const Schema& schema, const std::string& storage_hint,
         const Options& options = {})
      : Writer(path, schema, storage_hint, "", "", options) {}
  Writer(const std::string& path, const std::string& schema, const std::string& storage_hint,
         const Options& options = {})
      : Writer(path, schema, storage_hint, "", "", options) {}

  // Reopens an open table. Throws TableClosed for a closed one, and InvalidState if there is none
  // or it is being closed.
  explicit Writer(const std::string& path, const Options& options = {});

  const Schema& schema() const;
  bool is_sorted() const { return sort_info().has_value(); }
  const std::optional<SortInfo>& sort_info() const;

  // Starts an attempt at the part `name`, which may be any text. In a sorted table its rows must
  // come in order. With `finish_writer`, closing the inserter also calls `finish`. Without
  // `check_type`, a number that a floating-point column cannot hold exactly is rounded; every other
  // mismatch is refused either way. Throws InvalidState once the table has a meta block.
  TableInserter get_inserter(const std::string& name, bool finish_writer = false,
                             bool check_type = true);

  // The same, but rows may come in any order. They are sorted, stably, within the memory budget.
  TableInserter get_sorting_inserter(const std::string& name, bool finish_writer = false,
                                     bool check_type = true);

  // As `BasicTable::commit`.
  CommitResult commit(std::string_view token);

  // Throws MetaBlockAlreadyExists if the name is taken.
  MetaBlockWriter create_meta_block(const std::string& name);

  // Ends this writer's supply of inserters. Those that are open go on, and so do other writers.
  void finish();

  // Finishes, and closes the table as `BasicTable::close` does.
  void close(const CloseOptions& how = {});

 private:
  struct Impl;
  std::shared_ptr<Impl> impl_;
};

}  // namespace zebra
