#include "tools/io/output.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "tools/failure.h"
#include "tools/interrupt.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

namespace fs = std::filesystem;

bool is_standard_output(const struct stat& file) {
  struct stat out{};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

void check_apart(const std::string& path, const fs::path& target,
                 const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(target, input == "-" ? "/dev/stdin" : input, absent)) {
      throw InvalidArgument(fmt::format("{} is also an input; write elsewhere", printable(path)));
    }
    const fs::path place = fs::weakly_canonical(fs::absolute(input), absent);
    if (!absent && lies_in(target, place.has_filename() ? place : place.parent_path())) {
      throw InvalidArgument(fmt::format("{} is inside the table {}; write elsewhere",
                                        printable(path), printable(input)));
    }
  }
}

mode_t mode_of_new_files() {
  const mode_t mask = umask(0777);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

void print(std::string_view text) { File::standard_output().write(text); }

bool prints_to_terminal() { return isatty(STDOUT_FILENO) != 0; }

Output::Output(const std::string& path, const std::vector<std::string>& inputs) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path.empty() || path == "-" || (exists && is_standard_output(old))) {
    file_.emplace(File::standard_output());
    return;
  }
  const bool is_stream = exists && !S_ISREG(old.st_mode);
  const fs::path target = is_stream ? fs::path() : fs::weakly_canonical(fs::absolute(path));
  if (!is_stream) check_apart(path, target, inputs);
  if (exists) file_.emplace(File::open_to_write(path));  // Also refuses a write-protected file.
  if (is_stream) return;
  defer_interrupts();
  std::string draft = target.parent_path() / ".zebra-XXXXXX";
  file_.emplace(File::create_unique(draft, path));
  draft_ = draft;
  target_ = target;
  // Where these are refused, the file stays private. What the old group could, no other may.
  const bool same_group = !exists || fchown(file_->descriptor(), -1, old.st_gid) == 0;
  fchmod(file_->descriptor(),
         exists ? old.st_mode & (same_group ? 0777 : 0707) : mode_of_new_files());
}

Output::~Output() {
  if (!draft_.empty()) unlink(draft_.c_str());
}

bool Output::is_terminal() const { return isatty(file_->descriptor()) != 0; }

bool Output::may_reach_screen() const {
  struct stat file{};
  fstat(file_->descriptor(), &file);
  return is_terminal() || (is_standard_output(file) && !S_ISREG(file.st_mode));
}

void Output::finish() {
  file_->close();
  if (draft_.empty()) return;
  check_interrupt();
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_with_errno("write", file_->name());
  draft_.clear();
}

}  // namespace zebra::cli
