#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/flags/input_flags.h"
#include "tools/input/input_format.h"
#include "tools/progress.h"

namespace zebra::cli {

// The inputs of one command in their format, with its progress bar and its rejects.
class OpenInputs {
 public:
  // `table` is where the rows will go, if anywhere. The flags complete `options`.
  OpenInputs(const std::vector<std::string>& paths, const std::string& table,
             const InputFlags& flags, InputOptions options);

  size_t size() const { return names_.size(); }
  const InputFiles& files() const { return *files_; }
  bool lists_rejects() const { return rejects_.has_value(); }
  Progress& progress() { return progress_; }

  // Makes the guessed types fit every row, and forgets what was rejected under the old ones.
  void settle_types();

  // Starts the bar for a pass over all inputs.
  void start_pass(std::string label) { progress_.start(std::move(label), bytes_); }

  // As InputFiles::read, but an InvalidArgument from `take` is the data's fault.
  void read(size_t input, size_t threads, const std::function<void(Batch)>& take) const;

  // Once all is read: tells the notes, and writes the rejects.
  void finish();

 private:
  Progress progress_;
  uint64_t bytes_ = 0;  // 0 if one is a pipe.
  std::vector<std::string> names_;
  std::optional<Rejects> rejects_;
  std::unique_ptr<InputFiles> files_;
};

}  // namespace zebra::cli
