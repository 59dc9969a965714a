#include "reader/rows/read.h"

#include <algorithm>

#include "reader/latest/latest.h"
#include "reader/rows/batch_stream.h"
#include "reader/rows/row_stream.h"
#include "reader/scanner/read_cells.h"
#include "zebra/error.h"

namespace zebra {
namespace {

BatchSource latest_rows(const std::shared_ptr<const OpenUnion>& source, const Scan& scan,
                        std::vector<Selector> columns, std::shared_ptr<Explanation> explanation) {
  RowQuery query = plan_rows(*source, scan, std::move(explanation));
  query.columns = std::move(columns);
  return stream_latest(source, std::move(query), scan.where);
}

}  // namespace

std::vector<Selector> output_columns(const OpenUnion& source, const Scan& scan) {
  std::vector<Selector> columns = bind_projection(scan.columns, source.schema());
  if (!scan.row_id) return columns;
  const Selector row_id = Selector::row_id();
  for (const Selector& column : columns) {
    if (column.field.name == row_id.field.name) {
      throw InvalidArgument("the row ID would repeat the name of the column 'row_id'");
    }
  }
  columns.insert(columns.begin(), row_id);
  return columns;
}

BatchStream read_scan(const std::shared_ptr<const OpenUnion>& source, const Scan& scan,
                      const std::shared_ptr<Explanation>& explanation) {
  std::vector<Selector> columns = output_columns(*source, scan);
  if (speaks_of_cells(scan)) return read_cells(source, scan, std::move(columns), explanation);
  Schema schema = schema_of(columns);
  schema.metadata = source->schema().metadata;
  BatchSource rows;
  if (scan.latest) {
    rows = latest_rows(source, scan, std::move(columns), explanation);
  } else {
    RowQuery query = plan_rows(*source, scan, explanation);
    query.columns = std::move(columns);
    query.limit = scan.limit;
    rows = stream_rows(source, std::move(query));
  }
  return make_stream(std::move(schema), std::move(rows), scan.limit);
}

}  // namespace zebra
