#include "zebra/verify.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "tools/io/output.h"
#include "tools/output/json.h"
#include "tools/verbs/verbs.h"
#include "tools/watch.h"
#include "zebra/glob.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

ExitCode code_of(Health health) {
  if (health == Health::Ok) return kSuccess;
  return health == Health::Damaged || health == Health::Open ? kFailed : kCouldNotTell;
}

std::string problem_json(const Problem& problem) {
  return fmt::format(
      R"({{"message":{},"part":{},"file":{},"column":{},"rows":{}}})", json_string(problem.message),
      json_string_or_null(problem.part), json_string_or_null(problem.file),
      json_string_or_null(problem.column),
      problem.rows ? fmt::format("[{},{}]", problem.rows->first, problem.rows->last) : "null");
}

void print_json(const std::string& table, const Verification& found) {
  print(fmt::format(R"({{"table":{},"status":"{}","problems":{},"skipped":{}}})"
                    "\n",
                    json_string(table), to_string(found.health),
                    json_array(found.problems, problem_json),
                    json_array(found.skipped, json_string)));
}

void print_text(const std::string& table, const Verification& found) {
  for (const Problem& problem : found.problems) {
    tell((problem.part ? "part " + quoted_for_message(*problem.part) + ": " : "") +
         problem.message);
  }
  for (const std::string& check : found.skipped) tell("not checked: " + check);
  print(fmt::format("{}: {}\n", printable(table), to_string(found.health)));
}

// A glob that matches nothing stays, to get a status like any other path without a table.
std::vector<std::string> each_table(const std::vector<std::string>& paths) {
  std::vector<std::string> tables;
  for (const std::string& path : paths) {
    try {
      std::ranges::move(expand_globs({path}), std::back_inserter(tables));
    } catch (const Error&) {
      tables.push_back(path);
    }
  }
  return tables;
}

}  // namespace

ExitCode run_verify(CommandLine& line) {
  std::vector<std::string> tables;
  bool json = false;
  Options options;
  line.arguments("TABLE", tables, "Closed tables or globs");
  line.flag("--json", json, "Print a line of JSON for each table");
  line.threads(options);
  line.parse("zebra verify warehouse/*.zebra");
  ExitCode worst = kSuccess;
  for (const std::string& table : each_table(tables)) {
    const Verification found = verify_table(table, options, Watch("verifying").callback());
    if (found.health != Health::Ok && worst != kFailed) worst = code_of(found.health);
    json ? print_json(table, found) : print_text(table, found);
  }
  return worst;
}

}  // namespace zebra::cli
