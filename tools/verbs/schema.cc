#include "tools/input/open_inputs.h"
#include "tools/io/output.h"
#include "tools/verbs/verbs.h"
#include "zebra/text.h"

namespace zebra::cli {

ExitCode run_schema(CommandLine& line) {
  std::vector<std::string> paths;
  Options options;
  line.arguments("INPUT", paths, "Files, or - for standard input");
  InputFlags flags(line);
  line.threads(options);
  line.parse("zebra create orders.zebra --schema \"$(zebra schema orders-*.csv)\"");
  std::string schema;
  {
    OpenInputs inputs(paths, "", flags, {.threads = options.threads});
    inputs.settle_types();
    for (size_t i = 0; inputs.lists_rejects() && i < inputs.size(); ++i) {
      inputs.read(i, options.threads, [](const Batch&) {});
    }
    inputs.finish();
    schema = inputs.files().schema().to_string();
  }
  print((prints_to_terminal() ? printable(schema) : schema) + "\n");
  return kSuccess;
}

}  // namespace zebra::cli
