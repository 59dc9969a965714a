#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/file.h"

namespace zebra::cli {

// Writes to standard output.
void print(std::string_view text);

bool prints_to_terminal();

// Standard output, or a file that appears whole at `finish` or not at all.
class Output {
 public:
  // An empty `path` or "-" is standard output. It may not be one of `inputs`, which are files and
  // tables, nor lie inside one.
  Output(const std::string& path, const std::vector<std::string>& inputs);
  Output(const std::string& path, const std::string& table) : Output(path, std::vector{table}) {}
  ~Output();

  bool is_file() const { return !draft_.empty(); }
  bool is_terminal() const;
  // Also through a program such as less.
  bool may_reach_screen() const;
  void write(std::string_view bytes) { file_->write(bytes); }
  void finish();

 private:
  std::optional<File> file_;
  std::string draft_;  // Empty unless a file waits to be renamed.
  std::string target_;
};

}  // namespace zebra::cli
