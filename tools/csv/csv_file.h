#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/csv/chunk_parser.h"
#include "tools/csv/layout.h"
#include "tools/io/input.h"

namespace zebra::cli {

// One CSV input, read in chunks on many threads. Its faults are BadData with line and column.
class CsvFile {
 public:
  CsvFile(Input input, const InputOptions& options);

  const std::string& name() const { return input_.name(); }
  const Layout& layout() const { return layout_; }
  bool empty() const { return layout_.names.empty(); }

  // Finds each of the table's columns in the file, by name if it has a header. `origin` is where
  // the table's names come from.
  void match(const std::vector<std::string>& names, std::string_view origin);

  // Adds the first rows to `columns`, and returns whether they were all.
  bool sample(std::vector<ColumnSurvey>& columns) const;

  void survey(std::vector<ColumnSurvey>& columns, size_t threads) const;

  // Unless the plan is provisional, the file cannot be read again.
  void parse(const ParsePlan& plan, size_t threads, const std::function<void(Batch)>& take) const;

 private:
  template <typename Work, typename Take>
  bool each_chunk(std::unique_ptr<Source> source, size_t threads, bool first_only, Work work,
                  Take take) const;
  bool survey_chunks(std::vector<ColumnSurvey>& columns, size_t threads, bool first_only) const;

  Input input_;
  Layout layout_;
  std::vector<size_t> sources_;
};

}  // namespace zebra::cli
