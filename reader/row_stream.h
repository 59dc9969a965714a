#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "format/predicate/condition.h"
#include "format/scan/row_range.h"
#include "format/schema/selector.h"
#include "reader/merge/merge.h"
#include "reader/open_union.h"

namespace zebra {

struct Explanation;

// The rows of one table that lie in `rows` and pass `condition`.
struct TableRows {
  RowRanges rows;
  Condition condition;  // On the table's stored columns.
};

struct RowQuery {
  std::vector<Selector> columns;  // Bound to the union's schema.
  std::vector<TableRows> tables;  // One for each table.
  bool reversed = false;
  std::optional<uint64_t> limit;
  std::shared_ptr<Explanation> explanation;  // Unless null, it is told what is read.
};

// What the bounds, split, `where` and direction of `scan` ask for, with no columns and no limit.
// The `where` of latest rows is left to `stream_latest`. Throws InvalidArgument.
RowQuery plan_rows(const OpenUnion& source, const Scan& scan,
                   std::shared_ptr<Explanation> explanation = nullptr);

// Streams stored rows: the tables in turn or, if the union is sorted, merged by key and then newest
// version first, with ties in table order. Reversed, it is exactly that backwards. Opens no file
// before the first call.
BatchSource stream_rows(std::shared_ptr<const OpenUnion> source, RowQuery query);

// Throws InvalidArgument unless there is a version column.
void require_versions(const OpenUnion& source);

// Like `stream_rows`, but one combined row a key, and of those the ones that pass `where`. The
// query must take all or none of a key's rows. Throws InvalidArgument without a version column.
BatchSource stream_latest(std::shared_ptr<const OpenUnion> source, RowQuery query,
                          const std::string& where);

// Hands `rows` to a user, up to `limit` of them.
BatchStream make_stream(Schema schema, BatchSource rows, std::optional<uint64_t> limit = {});

}  // namespace zebra
