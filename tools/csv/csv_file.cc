#include "tools/csv/csv_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "tools/csv/chunk_reader.h"
#include "tools/failure.h"
#include "zebra/tasks.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kSmallestChunk = size_t{1} << 20;
constexpr size_t kLargestChunk = size_t{8} << 20;
constexpr size_t kChunkBytesPerColumn = 1024;
constexpr size_t kMostBytesInFlight = size_t{32} << 20;

[[noreturn]] void fail(const CsvFile& file, uint64_t lines_before, const RowFault& fault) {
  std::string place = fmt::format("{}, line {}", file.name(), lines_before + fault.line + 1);
  if (fault.column) place += fmt::format(", column {}", *fault.column + 1);
  if (file.layout().has_header && fault.column.value_or(SIZE_MAX) < file.layout().names.size()) {
    place += fmt::format(" ({})", quoted_for_message(file.layout().names[*fault.column]));
  }
  throw BadData(fmt::format("{}: {}", place, fault.problem));
}

}  // namespace

CsvFile::CsvFile(Input input, const InputOptions& options)
    : input_(std::move(input)),
      layout_(find_layout(input_, options.csv, options.schema ? &*options.schema : nullptr)) {}

void CsvFile::match(const std::vector<std::string>& names, std::string_view origin) {
  if (empty()) return;
  if (!layout_.has_header) {
    if (names.size() != layout_.names.size()) {
      throw BadData(fmt::format("{} has {} columns and no header, and {} has {}", name(),
                                layout_.names.size(), origin, names.size()));
    }
    sources_.resize(names.size());
    std::iota(sources_.begin(), sources_.end(), size_t{0});
    return;
  }
  std::unordered_map<std::string_view, size_t> unmatched;
  for (size_t i = 0; i < layout_.names.size(); ++i) unmatched.emplace(layout_.names[i], i);
  const std::string* missing = nullptr;
  for (const std::string& wanted : names) {
    if (const auto found = unmatched.extract(wanted)) {
      sources_.push_back(found.mapped());
    } else if (missing == nullptr) {
      missing = &wanted;
    }
  }
  if (missing == nullptr && unmatched.empty()) return;
  std::string problem;
  if (missing != nullptr) problem = fmt::format("; it lacks {}", quoted_for_message(*missing));
  if (!unmatched.empty()) {
    const auto extra =
        std::ranges::min_element(unmatched, {}, [](auto& entry) { return entry.second; });
    problem += fmt::format("; it has {} besides", quoted_for_message(extra->first));
  }
  if (sources_.empty()) problem += "; if its first line is data, give --no-header";
  throw BadData(fmt::format("the header of {} does not match {}{}", name(), origin, problem));
}

// Calls `work` for each chunk, on any thread, and `take` for each result in order. Returns whether
// it reached the end.
template <typename Work, typename Take>
bool CsvFile::each_chunk(std::unique_ptr<Source> source, size_t threads, bool first_only, Work work,
                         Take take) const {
  if (empty()) return true;
  const size_t width = layout_.names.size();
  const size_t chunk_size = std::clamp(width * kChunkBytesPerColumn, kSmallestChunk, kLargestChunk);
  ChunkReader chunks(std::move(source), layout_.data_start, layout_.dialect, chunk_size);
  struct Done {
    std::invoke_result_t<Work, RowSplitter&> result;
    size_t lines;
  };
  const auto read_and_work = [&](size_t number) {
    // The core that parses the text is the one that copies it, into lines of its own cache.
    thread_local Buffer chunk;
    chunks.read(number, chunk);
    RowSplitter rows(text_of(chunk), layout_.dialect, width);
    return Done{work(rows), rows.lines_so_far()};
  };
  OrderedTasks<Done> tasks(threads);
  const size_t window = std::min(3 * tasks.threads(), kMostBytesInFlight / chunk_size);
  uint64_t lines = layout_.lines_above;
  size_t number = 0;
  try {
    while (true) {
      while (tasks.size() < window && !chunks.at_end() && (number == 0 || !first_only)) {
        tasks.push([&read_and_work, own = number++] { return read_and_work(own); });
      }
      if (tasks.empty()) return chunks.at_end();
      Done done = tasks.pop();
      lines += done.lines;
      take(std::move(done.result));
    }
  } catch (const RowFault& fault) {
    fail(*this, lines, fault);
  }
}

bool CsvFile::survey_chunks(std::vector<ColumnSurvey>& columns, size_t threads,
                            bool first_only) const {
  const auto work = [this, known = columns](RowSplitter& rows) {
    std::vector<ColumnSurvey> found = known;  // What is settled needs no second look.
    survey_rows(rows, sources_, found);
    return found;
  };
  return each_chunk(input_.open(), threads, first_only, work, [&](const auto& found) {
    for (size_t i = 0; i < columns.size(); ++i) columns[i].add(found[i]);
  });
}

bool CsvFile::sample(std::vector<ColumnSurvey>& columns) const {
  return survey_chunks(columns, 1, true);
}

void CsvFile::survey(std::vector<ColumnSurvey>& columns, size_t threads) const {
  survey_chunks(columns, threads, false);
}

void CsvFile::parse(const ParsePlan& plan, size_t threads,
                    const std::function<void(Batch)>& take) const {
  each_chunk(
      plan.provisional ? input_.open() : input_.open_last(), threads, false,
      [&](RowSplitter& rows) { return parse_rows(rows, sources_, plan); },
      [&](Batch batch) {
        if (batch.num_rows != 0) take(std::move(batch));
      });
}

}  // namespace zebra::cli
