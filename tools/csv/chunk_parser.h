#pragma once

#include <span>
#include <vector>

#include "tools/csv/column_map.h"
#include "tools/csv/remarks.h"
#include "tools/csv/row_splitter.h"
#include "tools/csv/spelling.h"
#include "tools/csv/survey.h"
#include "tools/input/input_format.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra::cli {

// How to read the columns of a table from text.
struct ParsePlan {
  Schema schema;
  std::vector<Spelling> spellings;
  bool guessed = false;      // Whether the types come from the text, or from the user.
  bool provisional = false;  // Whether they come from only some of it.
};

struct ParsedRows {
  Batch batch;
  Remarks remarks;
};

// Throws RowFault or Misfit.
ParsedRows parse_rows(RowSplitter& rows, const ColumnMap& map, const ParsePlan& plan);

// `sources` has the file's column for each of `columns`. Throws RowFault.
void survey_rows(RowSplitter& rows, std::span<const size_t> sources,
                 std::span<ColumnSurvey> columns);

}  // namespace zebra::cli
