#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/command_line.h"
#include "tools/csv/csv_file.h"

namespace zebra::cli {

// The flags of every verb that reads CSV.
class CsvFlags {
 public:
  explicit CsvFlags(CommandLine& line);

  // Once the line is parsed.
  CsvOptions options() const;

 private:
  CsvOptions options_;
  std::optional<std::string> delimiter_;
  bool no_quotes_ = false;
};

// Some CSV files that make one table.
class CsvFiles {
 public:
  // Without a schema, the types are guessed from the first rows of each file.
  CsvFiles(const std::vector<std::string>& paths, CsvOptions options,
           const std::optional<Schema>& schema, size_t threads);

  size_t size() const { return files_.size(); }
  const Schema& schema() const { return plan_.schema; }

  // Makes the guessed types fit every row, which takes a pass over the files.
  void settle_types();

  // Gives a file's rows in order. Throws Misfit if the types are not settled and a value does not
  // fit them. An InvalidArgument from `take` becomes BadData. Different files may be read at once.
  void read(size_t file, size_t threads, const std::function<void(Batch)>& take) const;

  // Tells the user what was assumed, and which flags would change it.
  void tell_notes() const;

 private:
  void follow_schema(const Schema& schema);
  void guess_types();
  bool choose();

  CsvOptions options_;
  size_t threads_;
  std::vector<CsvFile> files_;
  std::vector<ColumnSurvey> surveys_;
  ParsePlan plan_;
  std::vector<std::string> notes_;
};

}  // namespace zebra::cli
