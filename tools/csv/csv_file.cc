#include "tools/csv/csv_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/csv/chunk_reader.h"
#include "tools/csv/footer.h"
#include "tools/csv/sift.h"
#include "tools/failure.h"
#include "tools/interrupt.h"
#include "zebra/tasks.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kSmallestChunk = size_t{1} << 20;
constexpr size_t kLargestChunk = size_t{8} << 20;
constexpr size_t kChunkBytesPerColumn = 1024;
constexpr size_t kMostBytesInFlight = size_t{32} << 20;

template <typename Result>
struct Worked {
  Result result;
  size_t lines;
  std::vector<RefusedRow> refused;
};

template <typename Work>
auto work_on(std::string_view chunk, const Layout& layout, bool sifts, const Work& work) {
  const auto run = [&](std::string_view text) {
    check_interrupt();
    RowSplitter rows(text, layout.dialect, layout.names.size());
    return Worked<decltype(work(rows))>{work(rows), rows.lines_so_far()};
  };
  try {
    return run(chunk);
  } catch (const RowFault&) {
    if (!sifts) throw;
  }
  SiftedChunk sifted = sift(chunk, layout.dialect, run);
  auto worked = run(text_of(sifted.sound));
  worked.lines = sifted.lines;
  worked.refused = std::move(sifted.refused);
  return worked;
}

}  // namespace

CsvFile::CsvFile(Input input, const InputOptions& options)
    : input_(std::move(input)),
      skip_last_(options.csv.skip_last.value_or(0)),
      rejects_(options.rejects),
      layout_(find_layout(*without_last_lines(input_.open(), skip_last_, name()), name(),
                          options.csv, options.schema ? &*options.schema : nullptr)) {}

// Empty if the header gives none.
std::string CsvFile::column_name(std::optional<size_t> column) const {
  const bool is_named = layout_.has_header && column && *column < layout_.names.size();
  return is_named ? layout_.names[*column] : "";
}

void CsvFile::fail(const RowFault& fault, uint64_t lines_before) const {
  std::string place = fmt::format("{}, line {}", name(), lines_before + fault.line + 1);
  if (fault.column) place += fmt::format(", column {}", *fault.column + 1);
  if (const std::string column = column_name(fault.column); !column.empty()) {
    place += fmt::format(" ({})", quoted_for_message(column));
  }
  throw BadData(fmt::format("{}: {}", place, fault.problem));
}

// Calls `work` for each chunk, on any thread, and `take` in order for each result and the lines
// before it, until that returns false. Returns whether it reached the end.
template <typename Work, typename Take>
bool CsvFile::each_chunk(std::unique_ptr<Source> source, size_t threads, bool first_only, Work work,
                         Take take) const {
  if (empty()) return true;
  const size_t chunk_size =
      std::clamp(layout_.names.size() * kChunkBytesPerColumn, kSmallestChunk, kLargestChunk);
  ChunkReader chunks(without_last_lines(std::move(source), skip_last_, name()), layout_.data_start,
                     layout_.dialect, chunk_size);
  const auto read_and_work = [&](size_t number) {
    // The core that parses the text is the one that copies it, into lines of its own cache.
    thread_local Buffer chunk;
    chunks.read(number, chunk);
    return work_on(text_of(chunk), layout_, rejects_ != nullptr, work);
  };
  OrderedTasks<decltype(read_and_work(0))> tasks(threads);
  const size_t window = std::min(3 * tasks.threads(), kMostBytesInFlight / chunk_size);
  uint64_t lines = layout_.lines_above;
  size_t number = 0;
  try {
    while (true) {
      while (tasks.size() < window && !chunks.at_end() && (number == 0 || !first_only)) {
        tasks.push([&read_and_work, own = number++] { return read_and_work(own); });
      }
      if (tasks.empty()) return chunks.at_end();
      auto worked = tasks.pop();
      if (!take(worked, lines)) return false;
      lines += worked.lines;
    }
  } catch (const RowFault& fault) {
    fail(fault, lines);
  }
}

bool CsvFile::survey(Reach reach, std::vector<ColumnSurvey>& columns, size_t threads) const {
  std::vector<size_t> wanted;
  std::vector<size_t> sources;
  std::vector<ColumnSurvey> known;  // What is settled needs no second look.
  for (size_t i = 0; i < columns.size() && !empty(); ++i) {
    if (reach == Reach::FirstValues && !columns[i].empty()) continue;
    wanted.push_back(i);
    sources.push_back(map_.sources[i]);
    known.push_back(columns[i]);
  }
  if (wanted.empty()) return empty();
  const auto work = [&](RowSplitter& rows) {
    std::vector<ColumnSurvey> found = known;
    survey_rows(rows, sources, found);
    return found;
  };
  const auto take = [&](const auto& worked, uint64_t) {
    for (size_t i = 0; i < wanted.size(); ++i) columns[wanted[i]].add(worked.result[i]);
    return reach != Reach::FirstValues || std::ranges::any_of(columns, &ColumnSurvey::empty);
  };
  return each_chunk(input_.open(), threads, reach == Reach::FirstRows, work, take);
}

std::vector<std::string> CsvFile::parse(const ParsePlan& plan, size_t threads,
                                        const std::function<void(Batch)>& take) const {
  Remarks remarks;
  const auto work = [&](RowSplitter& rows) { return parse_rows(rows, map_, plan); };
  const auto take_chunk = [&](Worked<ParsedRows>& worked, uint64_t lines_before) {
    for (auto& [fault, text] : worked.refused) {
      std::string column = column_name(fault.column);
      if (column.empty() && fault.column) column = std::to_string(*fault.column + 1);
      rejects_->add(name(), {lines_before + fault.line + 1, std::move(column),
                             std::move(fault.problem), std::move(text)});
    }
    if (worked.result.batch.num_rows == 0) return true;
    remarks.add(worked.result.remarks);
    take(std::move(worked.result.batch));
    return true;
  };
  each_chunk(plan.provisional ? input_.open() : input_.open_last(), threads, false, work,
             take_chunk);
  return notes(remarks);
}

}  // namespace zebra::cli
