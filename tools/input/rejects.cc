#include "tools/input/rejects.h"

#include <fmt/core.h>

#include <utility>

#include "tools/failure.h"
#include "tools/output/amounts.h"

namespace zebra::cli {
namespace {

constexpr size_t kBytesPerWrite = size_t{64} << 10;

std::string in_quotes(std::string_view text) {
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace

Rejects::Rejects(std::string path, std::vector<std::string> inputs)
    : path_(std::move(path)), inputs_(std::move(inputs)) {
  clear();
}

void Rejects::add(const std::string& file, const BadRow& row) {
  const std::lock_guard lock(mutex_);
  ++count_;
  lines_ += fmt::format("{},{},{},{},{}\n", in_quotes(file), row.line,
                        row.column.empty() ? "" : in_quotes(row.column), in_quotes(row.problem),
                        in_quotes(row.text));
  if (lines_.size() >= kBytesPerWrite) output_->write(std::exchange(lines_, {}));
}

void Rejects::clear() {
  output_.emplace(path_, inputs_);
  if (!output_->is_file()) throw InvalidArgument("--rejects takes the name of a file");
  lines_ = "file,line,column,problem,text\n";
  count_ = 0;
}

void Rejects::finish() {
  output_->write(lines_);
  output_->finish();
  if (count_ != 0) tell(fmt::format("left out {}; see {}", counted(count_, "bad row"), path_));
}

}  // namespace zebra::cli
