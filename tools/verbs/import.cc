#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "tools/csv/csv_files.h"
#include "tools/interrupt.h"
#include "tools/output/grid.h"
#include "tools/verbs/flags.h"
#include "tools/verbs/verbs.h"
#include "zebra/job_control.h"
#include "zebra/loader.h"
#include "zebra/tasks.h"

namespace zebra::cli {
namespace {

// Each file is parsed and encoded on all threads. A few at once hide the time that one spends
// unpacking or syncing, and share the memory budget.
constexpr size_t kMostFilesAtOnce = 4;

struct Abandoned {};

// One part for each file, in their order.
uint64_t load(const CsvFiles& files, const std::string& table, const DefinitionFlags& definition,
              Options options) {
  const size_t at_once =
      std::min({files.size(), resolve_threads(options.threads), kMostFilesAtOnce});
  options.memory_budget /= at_once;
  options.threads /= at_once;  // 0 stays every core.
  BasicTable::Loader loader(table, files.schema(), definition.storage, definition.sort,
                            definition.comparator, options);
  std::atomic<uint64_t> rows = 0;
  std::atomic<size_t> first_failure = SIZE_MAX;
  const auto insert = [&](size_t file) {
    TableInserter inserter = loader.get_inserter(fmt::format("part-{}", file));
    files.read(file, options.threads, [&](Batch batch) {
      if (first_failure != SIZE_MAX) throw Abandoned();
      rows += batch.num_rows;
      inserter.insert(std::move(batch));
    });
    inserter.close();
  };
  if (files.size() == 1) {
    insert(0);  // On this thread, where Ctrl-C ends the wait for a pipe.
  } else {
    std::vector<ControlledJob> jobs;
    for (size_t file = 0; file < files.size(); ++file) {
      jobs.emplace_back(std::to_string(file), [&, file](const JobAttempt&) {
        try {
          if (first_failure == SIZE_MAX) insert(file);
        } catch (...) {
          size_t none = SIZE_MAX;
          first_failure.compare_exchange_strong(none, file);
          throw;
        }
      });
    }
    JobControl control("import", at_once);
    control.add_jobs(jobs);
    control.run_until_finished();
    for (const ControlledJob& job : jobs) {
      if (job.state() == JobState::Success) continue;
      std::rethrow_exception((first_failure == SIZE_MAX ? job : jobs[first_failure]).error());
    }
  }
  check_interrupt();
  loader.close();
  return rows;
}

}  // namespace

ExitCode run_import(CommandLine& line) {
  std::vector<std::string> paths;
  std::optional<std::string> schema;
  Options options;
  line.arguments("PATHS", paths,
                 "INPUT... TABLE: CSV files, or - for standard input; the table to make");
  line.option("--schema", "SCHEMA", schema, "Such as 'id:long, name:string'; by default, inferred");
  DefinitionFlags definition(line, options);
  CsvFlags csv(line);
  line.threads(options);
  line.parse("zebra import orders-*.csv orders.zebra --sort id");
  if (paths.size() < 2) throw InvalidArgument("name an input and then the table to make");
  const std::string table = paths.back();
  paths.pop_back();

  defer_interrupts();
  CsvFiles files(paths, csv.options(),
                 schema ? std::optional(Schema::parse(*schema)) : std::nullopt, options.threads);
  uint64_t rows = 0;
  try {
    rows = load(files, table, definition, options);
  } catch (const Misfit&) {
    files.settle_types();
    rows = load(files, table, definition, options);
  }
  files.tell_notes();
  tell(fmt::format("imported {} of {} into {}", counted(rows, "row"),
                   counted(files.schema().fields.size(), "column"), table));
  return kSuccess;
}

}  // namespace zebra::cli
