#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <new>
#include <string>
#include <vector>

#include "tools/interrupt.h"
#include "tools/io/output.h"
#include "tools/verbs/verbs.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

struct Verb {
  std::string_view name;  // One word or two.
  ExitCode (*run)(CommandLine&);
  const char* summary;
};

constexpr auto kVerbs = std::to_array<Verb>({
    {"import", run_import, "Make a table from CSV or JSON files, all or nothing"},
    {"export", run_export, "Write a table's rows as CSV or JSON Lines"},
    {"scan", run_scan, "Show a table's cells, through HBase's filters"},
    {"head", run_head, "Show a table's first rows"},
    {"get", run_get, "Write the rows of one key"},
    {"info", run_info, "Show a table's schema, parts, sizes and encodings"},
    {"verify", run_verify, "Check every byte of some tables"},
    {"salvage", run_salvage, "Copy the intact rows of a damaged table to a new one"},
    {"merge", run_merge, "Write the union of some tables as a new table"},
    {"schema", run_schema, "Print the schema that fits every row of some files"},
    {"serve", run_serve, "Let HBase's Thrift clients read a folder of tables"},
    {"create", run_create, "Make an open table for many writers"},
    {"insert", run_insert, "Add a file's rows to an open table, exactly once"},
    {"close", run_close, "Check an open table's parts and seal it"},
    {"meta list", run_meta_list, "List a table's meta blocks"},
    {"meta get", run_meta_get, "Write out a meta block"},
    {"meta put", run_meta_put, "Add a meta block to an open table"},
    {"meta drop", run_meta_drop, "Take a meta block out of an open table"},
    {"drop-part", run_drop_part, "Take a part out of an open table"},
    {"drop-group", run_drop_group, "Delete the data of one column group of a closed table"},
    {"drop", run_drop, "Delete a table"},
});

std::string usage() {
  std::string text = "Write-once columnar tables.\nUsage: zebra VERB [ARGUMENTS]\n\n";
  for (const Verb& verb : kVerbs) text += fmt::format("  {:<12}{}\n", verb.name, verb.summary);
  return text + "\nzebra VERB --help shows a verb's flags and an example.\n";
}

ExitCode dispatch(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  for (const Verb& verb : kVerbs) {
    const size_t count = verb.name.find(' ') == std::string_view::npos ? 1 : 2;
    if (words.size() < count || verb.name != (count == 1 ? words[0] : words[0] + " " + words[1])) {
      continue;
    }
    words.erase(words.begin(), words.begin() + static_cast<ptrdiff_t>(count));
    CommandLine line(std::string(verb.name), verb.summary, std::move(words));
    return verb.run(line);
  }
  if (words.empty()) {
    std::fputs(usage().c_str(), stderr);
    return kBadUsage;
  }
  if (words[0] == "--version") {
    print("zebra " ZEBRA_VERSION "\n");
  } else if (words.back() == "--help" || words.back() == "-h") {
    print(usage());
  } else if (words[0] == "meta") {
    throw InvalidArgument("meta must be followed by list, get, put or drop");
  } else {
    throw InvalidArgument(
        fmt::format("{} is no verb; see zebra --help", quoted_for_message(words[0])));
  }
  return kSuccess;
}

ExitCode failed(std::string_view message, ExitCode code) {
  tell(message);
  return code;
}

ExitCode run(std::vector<std::string> words) {
  try {
    return dispatch(std::move(words));
  } catch (const HelpShown&) {
    return kSuccess;
  } catch (const Interrupted& interrupted) {
    std::raise(interrupted.signal);  // A shell stops its loop only for a child that dies of it.
    return kCouldNotTell;
  } catch (const InvalidArgument& error) {
    tell_lines(error.what());
    return kBadUsage;
  } catch (const InvalidState& error) {
    tell_lines(error.what());
    return kFailed;
  } catch (const IoError& error) {
    return failed(error.what(), kCouldNotTell);
  } catch (const UnsupportedFormat& error) {
    return failed(error.what(), kCouldNotTell);
  } catch (const Error& error) {
    return failed(error.what(), kFailed);
  } catch (const std::bad_alloc&) {
    return failed("out of memory", kCouldNotTell);
  } catch (const std::exception& error) {
    return failed(error.what(), kCouldNotTell);
  }
}

}  // namespace
}  // namespace zebra::cli

int main(int count, char** words) {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // For the widths of characters.
  std::signal(SIGPIPE, SIG_DFL);        // A reader that has seen enough ends the command silently.
  std::signal(SIGXFSZ, SIG_IGN);        // A limit on file size is then an error like a full disk.
  return zebra::cli::run({words + 1, words + count});
}
