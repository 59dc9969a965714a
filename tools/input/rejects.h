#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tools/io/output.h"

namespace zebra::cli {

struct BadRow {
  uint64_t line = 0;   // From 1.
  std::string column;  // Its name or number, or empty if the whole row is at fault.
  std::string problem;
  std::string text;  // The whole row as the file has it, without its line end.
};

// The --rejects file: a CSV line for each row that was left out of the table.
class Rejects {
 public:
  // `path` may not be, or lie in, one of `inputs`.
  Rejects(std::string path, std::vector<std::string> inputs);

  // From any thread. The rows of one file are to come in order.
  void add(const std::string& file, const BadRow& row);

  // Forgets the rows so far, as the inputs are to be read anew.
  void clear();

  // Makes the file appear, and tells the user if it holds any row.
  void finish();

 private:
  std::string path_;
  std::vector<std::string> inputs_;
  std::mutex mutex_;
  std::optional<Output> output_;
  std::string lines_;  // Not yet written.
  uint64_t count_ = 0;
};

}  // namespace zebra::cli
