#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "tools/flags/definition_flags.h"
#include "tools/input/open_inputs.h"
#include "tools/interrupt.h"
#include "tools/io/interruptible_storage.h"
#include "tools/output/amounts.h"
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

// Calls `work` with each number below `count`, as a job. Once one has failed, the flag that the
// others are given is set, and that failure is thrown.
void run_jobs(size_t count, size_t at_once,
              const std::function<void(size_t, const std::atomic<bool>&)>& work) {
  std::atomic<bool> failed = false;
  std::vector<ControlledJob> jobs;
  jobs.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    jobs.emplace_back(std::to_string(i), [&, i](const JobAttempt&) {
      try {
        if (!failed) work(i, failed);
      } catch (...) {
        if (!failed.exchange(true)) throw;
      }
    });
  }
  JobControl control("import", at_once);
  control.add_jobs(jobs);
  control.run_until_finished();
  for (const ControlledJob& job : control.jobs(JobState::Failed))
    std::rethrow_exception(job.error());
}

// One part for each file, in their order.
uint64_t load(OpenInputs& inputs, const std::string& table, TableSettings settings,
              Options options) {
  inputs.files().complete(settings);
  options.version_column = settings.version_column;
  const size_t at_once =
      std::min({inputs.size(), resolve_threads(options.threads), kMostFilesAtOnce});
  options.memory_budget /= at_once;
  options.threads /= at_once;  // 0 stays every core.
  BasicTable::Loader loader(table, inputs.files().schema(), settings.storage, settings.sort,
                            settings.comparator, options);
  inputs.start_pass("importing");
  std::atomic<uint64_t> rows = 0;
  run_jobs(inputs.size(), at_once, [&](size_t file, const std::atomic<bool>& failed) {
    TableInserter inserter = loader.get_inserter(fmt::format("part-{}", file));
    inputs.read(file, options.threads, [&](Batch batch) {
      if (failed) throw Abandoned();
      rows += batch.num_rows;
      inserter.insert(std::move(batch));
    });
    inserter.close();
  });
  check_interrupt();
  inputs.finish();
  inputs.progress().start("closing");
  loader.close();
  return rows;
}

}  // namespace

ExitCode run_import(CommandLine& line) {
  std::vector<std::string> paths;
  std::optional<std::string> schema;
  Options options;
  line.arguments("PATHS", paths,
                 "INPUT... TABLE: files, or - for standard input; the table to make");
  line.option("--schema", "SCHEMA", schema, "Such as 'id:long, name:string'; by default, inferred");
  DefinitionFlags definition(line, options);
  InputFlags flags(line);
  line.threads(options);
  line.parse("zebra import orders-*.csv orders.zebra --sort id");
  if (paths.size() < 2 || paths.back() == "-") {
    throw InvalidArgument("name an input and then the table to make");
  }
  const std::string table = paths.back();
  paths.pop_back();

  make_interruptible(table, options);
  const TableSettings settings{definition.storage, definition.sort, definition.comparator,
                               options.version_column};
  OpenInputs inputs(paths, table, flags,
                    {.schema = schema ? std::optional(Schema::parse(*schema)) : std::nullopt,
                     .settings = settings,
                     .threads = options.threads});
  uint64_t rows = 0;
  try {
    rows = load(inputs, table, settings, options);
  } catch (const Misfit&) {
    inputs.settle_types();
    rows = load(inputs, table, settings, options);
  }
  tell(fmt::format("imported {} of {} into {}", counted(rows, "row"),
                   counted(inputs.files().schema().fields.size(), "column"), table));
  return kSuccess;
}

}  // namespace zebra::cli
