#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "zebra/writer.h"

namespace zebra {

// The position of the table that a row belongs in.
using Partitioner = std::function<size_t(Row)>;

// A TableInserter that deals its rows out to several tables. Of those that share a name, one takes
// effect in all of the tables, and no other in any.
class PartitionedInserter {
 public:
  // As a TableInserter's. A row for which the partitioner names no table is refused too.
  void insert(Row row);
  void insert(std::initializer_list<Value> row) { insert(Row(row.begin(), row.size())); }
  void insert(Batch batch);
  void insert(const ArrowSchema& schema, ArrowArray* batch);

  CommitResult close();
  void abort();

 private:
  friend class MultipleOutputs;
  PartitionedInserter(std::vector<TableInserter> outputs, Partitioner partitioner);

  void deal(const Batch& batch);

  std::vector<TableInserter> outputs_;
  Partitioner partitioner_;
};

// A Writer for several tables of one definition. Its inserters share out one memory budget.
// Every process must give the paths in the same order. Safe to share between threads.
class MultipleOutputs {
 public:
  // Creates the tables, as a Writer does.
  MultipleOutputs(const std::vector<std::string>& paths, const Schema& schema,
                  const std::string& storage_hint, const std::string& sort_columns = "",
                  const std::string& comparator = "", const Options& options = {});

  // Reopens them.
  explicit MultipleOutputs(const std::vector<std::string>& paths, const Options& options = {});

  PartitionedInserter get_inserter(const std::string& name, Partitioner partitioner);
  PartitionedInserter get_sorting_inserter(const std::string& name, Partitioner partitioner);

  // Closes the tables in turn. After any failure, closing again goes on where it stopped.
  // Only this makes sure that they all hold the same attempts: do not close them one by one.
  void close(const CloseOptions& how = {}) { close(paths_, how, options_); }
  static void close(const std::vector<std::string>& paths, const CloseOptions& how = {},
                    const Options& options = {});

 private:
  std::vector<std::string> paths_;
  Options options_;
  std::vector<BasicTable::Writer> writers_;
};

}  // namespace zebra
