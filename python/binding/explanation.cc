#include "python/binding/explanation.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace zebra::python {
namespace {

nb::object to_dict(const Tally& tally) {
  return make_dict("total"_a = tally.total, "read"_a = tally.read,
                   "skipped_by_split"_a = tally.skipped_by_split,
                   "skipped_by_key_range"_a = tally.skipped_by_key_range,
                   "skipped_by_statistics"_a = tally.skipped_by_statistics,
                   "skipped_by_limit"_a = tally.skipped_by_limit());
}

nb::object to_dict(const TableExplanation& table) {
  return make_dict("path"_a = to_message(table.path), "groups_read"_a = table.groups_read,
                   "groups_skipped"_a = table.groups_skipped,
                   "groups_dropped"_a = table.groups_dropped, "parts"_a = to_dict(table.parts),
                   "rows"_a = to_dict(table.rows), "stripes_read"_a = table.stripes_read,
                   "stripes_skipped"_a = table.stripes_skipped, "pages_read"_a = table.pages_read,
                   "rows_in_skipped_pages"_a = table.rows_in_skipped_pages, "bytes"_a = table.bytes,
                   "bytes_read"_a = table.bytes_read);
}

}  // namespace

nb::object to_dict(const Explanation& explanation) {
  nb::list tables;
  for (const TableExplanation& table : explanation.tables) tables.append(to_dict(table));
  return make_dict("num_rows"_a = explanation.num_rows, "tables"_a = tables,
                   "notes"_a = to_messages(explanation.notes),
                   "text"_a = to_message(explanation.to_string()));
}

}  // namespace zebra::python
