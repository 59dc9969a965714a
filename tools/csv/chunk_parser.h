#pragma once

#include <span>
#include <vector>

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

// In both, `sources` has the file's column for each of the table's. They throw RowFault.

// Also throws Misfit.
Batch parse_rows(RowSplitter& rows, std::span<const size_t> sources, const ParsePlan& plan);

void survey_rows(RowSplitter& rows, std::span<const size_t> sources,
                 std::span<ColumnSurvey> columns);

}  // namespace zebra::cli
