#include <fmt/core.h>

#include <filesystem>

#include "tools/io/output.h"
#include "tools/output/json.h"
#include "tools/verbs/verbs.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

struct Verdict {
  const char* status;
  ExitCode code;
  std::vector<std::string> problems;
};

Verdict judge(const std::string& table, const Options& options) {
  try {
    std::vector<std::string> problems = BasicTable::Reader(table, options).verify();
    if (problems.empty()) return {"ok", kSuccess, {}};
    return {"damaged", kFailed, std::move(problems)};
  } catch (const Corruption& error) {
    return {"damaged", kFailed, {error.what()}};
  } catch (const InvalidState& error) {
    std::error_code ignored;
    if (std::filesystem::is_directory(table, ignored)) return {"open", kFailed, {error.what()}};
    return {"unreadable", kCouldNotTell, {error.what()}};
  } catch (const IoError& error) {
    return {"unreadable", kCouldNotTell, {error.what()}};
  } catch (const UnsupportedFormat& error) {
    return {"unsupported", kCouldNotTell, {error.what()}};
  }
}

}  // namespace

ExitCode run_verify(CommandLine& line) {
  std::vector<std::string> tables;
  bool json = false;
  Options options;
  line.arguments("TABLE", tables, "Closed tables");
  line.flag("--json", json, "Print a line of JSON for each table");
  line.threads(options);
  line.parse("zebra verify warehouse/*.zebra");
  ExitCode worst = kSuccess;
  for (const std::string& table : tables) {
    const Verdict verdict = judge(table, options);
    if (verdict.code != kSuccess && worst != kFailed) worst = verdict.code;
    if (json) {
      print(fmt::format(R"({{"table":{},"status":"{}","problems":{}}})"
                        "\n",
                        json_string(table), verdict.status,
                        json_array(verdict.problems, json_string)));
    } else {
      for (const std::string& problem : verdict.problems) tell(problem);
      print(fmt::format("{}: {}\n", printable(table), verdict.status));
    }
  }
  return worst;
}

}  // namespace zebra::cli
