#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zebra/basic_table.h"
#include "zebra/cursor.h"
#include "zebra/distribution.h"
#include "zebra/lookup.h"
#include "zebra/meta_block.h"
#include "zebra/options.h"
#include "zebra/scan.h"
#include "zebra/schema.h"
#include "zebra/sort.h"
#include "zebra/status.h"

namespace zebra {

struct Explanation;  // explain.h
struct TableInfo;    // info.h
class Results;       // scanner.h
class Scanner;
struct OpenUnion;

// Reads a closed table, or a union of them. Safe to share between threads, and cheap to copy.
class BasicTable::Reader {
 public:
  // A path that names no table may be a glob, such as `days/2026-*`, which gives a union in natural
  // order of name. Throws InvalidState if it meets no table, or one that is not closed.
  explicit Reader(const std::string& path, const Options& options = {});

  // A union of paths or globs. Columns are merged by name. If the tables share an order, so does
  // the union; otherwise it gives them in turn.
  explicit Reader(const std::vector<std::string>& paths, const Options& options = {});
  explicit Reader(std::initializer_list<std::string> paths, const Options& options = {})
      : Reader(std::vector(paths), options) {}

  // The tables, in the order that `source_table` counts.
  std::vector<std::string> paths() const;

  const Schema& schema() const;
  uint64_t num_rows() const;

  // Unset if the table is not sorted.
  const std::optional<SortInfo>& sort_info() const;

  // Checks `scan` against the schema, and reads nothing until the stream is asked for rows.
  BatchStream read(const Scan& scan = {}) const;

  // The cells of `scan`, as HBase would return them. It ignores `columns` and `row_id`.
  Scanner scanner(const Scan& scan = {}) const;

  // HBase's Get: a scan of the rows of one key, with no `where`, bounds, split or direction.
  Results get_cells(const Key& key, const Scan& scan = {}) const;

  // A line for each column that the filter tests, but that does not exist or is not selected.
  std::vector<std::string> filter_warnings(const Scan& scan) const;

  // Runs `scan`, throws its rows away, and tells what was read and what was skipped.
  Explanation explain(const Scan& scan = {}) const;

  // The whole rows of a key or key prefix; see Lookup.
  Batch get(const Key& key) const;

  // Gets with a projection, and of many keys. Throws InvalidArgument.
  Lookup lookup(const Get& get = {}) const;

  // The rows at those positions, in that order; they may repeat. In a union they count through the
  // tables in turn. Throws InvalidArgument for one that is not there.
  BatchStream take(std::vector<uint64_t> rows,
                   const std::optional<std::vector<std::string>>& columns = {}) const;

  // For a scan that has no limit and does not speak of cells.
  Cursor cursor(const Scan& scan = {}) const;

  // At most `count` splits, none empty, that have each row once. They take about equally long to
  // read if the scan wants `columns`. By part, a count of 0 gives a split for each.
  std::vector<Split> splits(size_t count, SplitBy by = SplitBy::Rows,
                            const std::optional<std::vector<std::string>>& columns = {}) const;

  // Where the splits by key start, and how large they are.
  std::vector<KeyShare> key_distribution(
      size_t count, const std::optional<std::vector<std::string>>& columns = {}) const;

  ReaderStatus status() const;

  // In natural order of name. In a union, the last table that has a name gives its block.
  std::vector<MetaBlockInfo> meta_blocks() const;

  // Throws MetaBlockDoesNotExist.
  MetaBlockReader meta_block(const std::string& name) const;

  // Reads the metadata of every data file, and no page.
  TableInfo info() const;

  // Checks every byte of every file, decodes every page and holds it against its statistics.
  // Returns a message for each damaged place; none means that the table is sound.
  std::vector<std::string> verify() const;

  // For the library's own use.
  const std::shared_ptr<const OpenUnion>& source() const { return source_; }

 private:
  std::shared_ptr<const OpenUnion> source_;
};

}  // namespace zebra
