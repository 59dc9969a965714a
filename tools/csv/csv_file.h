#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/csv/chunk_parser.h"
#include "tools/csv/layout.h"
#include "tools/io/input.h"

namespace zebra::cli {

// One CSV input, read in chunks on many threads. Its faults are BadData with line and column,
// unless there is a file for rejects.
class CsvFile {
 public:
  CsvFile(Input input, const InputOptions& options);

  const std::string& name() const { return input_.name(); }
  const Layout& layout() const { return layout_; }
  bool empty() const { return layout_.names.empty(); }

  // `origin` is where the table's names come from.
  void match(const std::vector<std::string>& names, std::string_view origin) {
    if (!empty()) map_ = match_columns(layout_, name(), names, origin);
  }

  std::vector<std::string> notes(const Remarks& remarks) const {
    return notes_on(layout_, map_, remarks);
  }

  enum class Reach : uint8_t {
    FirstRows,
    FirstValues,  // Only the columns that have no value yet, until each has one.
    AllRows,
  };

  // Adds rows to `columns`, and returns whether they were all.
  bool survey(Reach reach, std::vector<ColumnSurvey>& columns, size_t threads) const;

  // Returns the notes on the file. Unless the plan is provisional, it cannot be read again.
  std::vector<std::string> parse(const ParsePlan& plan, size_t threads,
                                 const std::function<void(Batch)>& take) const;

 private:
  template <typename Work, typename Take>
  bool each_chunk(std::unique_ptr<Source> source, size_t threads, bool first_only, Work work,
                  Take take) const;
  std::string column_name(std::optional<size_t> column) const;
  [[noreturn]] void fail(const RowFault& fault, uint64_t lines_before) const;

  Input input_;
  uint64_t skip_last_;
  Rejects* rejects_;
  Layout layout_;
  ColumnMap map_;
};

}  // namespace zebra::cli
