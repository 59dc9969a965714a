#include "tools/flags/definition_flags.h"
#include "tools/verbs/verbs.h"
#include "zebra/writer.h"

namespace zebra::cli {

ExitCode run_create(CommandLine& line) {
  std::string table;
  std::string schema;
  Options options;
  line.argument("TABLE", table, "The table to make");
  line.required("--schema", "SCHEMA", schema, "Such as 'id:long, name:string'; required");
  DefinitionFlags definition(line, options);
  line.number("--expect", options.expected.count, "Let the table close only with exactly N parts");
  line.repeated("--expect-name", "NAME", options.expected.names,
                "Let it close only with exactly these parts; may be repeated");
  line.parse("zebra create orders.zebra --schema 'id:long, item:string' --sort id --expect 8");
  const BasicTable::Writer writer(table, schema, definition.storage, definition.sort,
                                  definition.comparator, options);
  return kSuccess;
}

}  // namespace zebra::cli
