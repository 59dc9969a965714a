#include "tools/input/open_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/failure.h"
#include "tools/input/foreign_files.h"
#include "tools/io/file.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostNotes = 20;

// Null if the name does not tell.
const InputFormat* format_by_ending(std::string path) {
  if (const std::string ending = ending_of(path); ending == ".gz" || ending == ".zst") {
    path.resize(path.size() - ending.size());
  }
  for (const InputFormat& format : input_formats()) {
    if (std::ranges::count(format.endings, ending_of(path)) != 0) return &format;
  }
  return nullptr;
}

const InputFormat& choose_format(const std::string& name, const std::vector<std::string>& paths) {
  if (!name.empty()) return *std::ranges::find(input_formats(), name, &InputFormat::name);
  const InputFormat* chosen = nullptr;
  for (const std::string& path : paths) {
    const InputFormat* format = format_by_ending(path);
    if (format == nullptr) continue;
    if (chosen != nullptr && chosen != format) {
      throw InvalidArgument(fmt::format("the inputs are named as {} and as {}; give one --format",
                                        chosen->name, format->name));
    }
    chosen = format;
  }
  return chosen == nullptr ? input_formats().front() : *chosen;
}

}  // namespace

OpenInputs::OpenInputs(const std::vector<std::string>& paths, const std::string& table,
                       const InputFlags& flags, InputOptions options) {
  if (std::ranges::count(paths, "-") > 1) throw InvalidArgument("standard input is named twice");
  const InputFormat& format = choose_format(flags.format, paths);
  options.csv = flags.csv.options();
  if (format.name != "csv" && options.csv != CsvOptions()) {
    throw InvalidArgument(fmt::format(
        "flags such as --null, --skip and --dates are only for CSV, and the input is {}",
        format.name));
  }
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    refuse_other_paths(path);
    refuse_other_formats(inputs.emplace_back(path, flags.encoding, progress_));
    names_.push_back(inputs.back().name());
    bytes_ += inputs.back().size().value_or(0);
  }
  if (!std::ranges::all_of(inputs, [](const Input& input) { return input.size().has_value(); })) {
    bytes_ = 0;
  }
  if (!flags.rejects.empty()) {
    std::vector<std::string> spared = paths;
    if (!table.empty()) spared.push_back(table);
    options.rejects = &rejects_.emplace(flags.rejects, std::move(spared));
  }
  start_pass("finding types");
  files_ = format.open(std::move(inputs), options);
}

void OpenInputs::settle_types() {
  if (rejects_) rejects_->clear();
  start_pass("finding types");
  files_->settle_types();
}

void OpenInputs::read(size_t input, size_t threads, const std::function<void(Batch)>& take) const {
  try {
    files_->read(input, threads, take);
  } catch (const InvalidArgument& error) {
    throw BadData(fmt::format("{}: {}", names_[input], error.what()));
  }
}

void OpenInputs::finish() {
  const std::vector<std::string> notes = files_->notes();
  for (size_t i = 0; i < std::min(notes.size(), kMostNotes); ++i) tell("note: " + notes[i]);
  if (notes.size() > kMostNotes) tell(fmt::format("and {} more notes", notes.size() - kMostNotes));
  if (rejects_) rejects_->finish();
}

}  // namespace zebra::cli
