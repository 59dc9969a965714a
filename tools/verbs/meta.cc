#include <fmt/core.h>

#include "tools/interrupt.h"
#include "tools/io/output.h"
#include "tools/verbs/verbs.h"
#include "zebra/reader.h"
#include "zebra/text.h"
#include "zebra/writer.h"

namespace zebra::cli {

namespace {

constexpr size_t kStep = size_t{1} << 20;

// Escapes all but line ends.
std::string printable_lines(std::string_view text) {
  std::string shown;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    shown += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

}  // namespace

ExitCode run_meta_list(CommandLine& line) {
  std::string table;
  line.argument("TABLE", table, "A table, open or closed");
  line.parse("zebra meta list orders.zebra");
  std::string text;
  for (const MetaBlockInfo& block : BasicTable::status(table).meta_blocks) {
    text += fmt::format("{}\t{}\n", printable(block.name), block.size);
  }
  print(text);
  return kSuccess;
}

ExitCode run_meta_get(CommandLine& line) {
  std::string table;
  std::string name;
  std::string path;
  line.argument("TABLE", table, "A closed table");
  line.argument("NAME", name, "The block");
  line.option("-o,--output", "FILE", path, "Write FILE, whole or not at all");
  line.parse("zebra meta get orders.zebra notes");
  MetaBlockReader block = BasicTable::Reader(table).meta_block(name);
  Output output(path, table);
  std::string bytes(kStep, '\0');
  while (const size_t size = block.read(bytes)) {
    const std::string_view piece(bytes.data(), size);
    output.write(output.is_terminal() ? printable_lines(piece) : piece);
  }
  output.finish();
  return kSuccess;
}

ExitCode run_meta_put(CommandLine& line) {
  std::string table;
  std::string name;
  std::string path = "-";
  line.argument("TABLE", table, "An open table, which then takes no more inserts");
  line.argument("NAME", name, "The block");
  line.option("FILE", "", path, "Its bytes; by default, standard input");
  line.parse("zebra meta put orders.zebra notes notes.txt");
  defer_interrupts();
  const File input = File::open_to_read(path);
  MetaBlockWriter block = BasicTable::Writer(table).create_meta_block(name);
  std::string bytes(kStep, '\0');
  for (size_t size = kStep; size == kStep;) {
    size = input.read(bytes);
    block.write({bytes.data(), size});
  }
  block.close();
  return kSuccess;
}

ExitCode run_meta_drop(CommandLine& line) {
  std::string table;
  std::string name;
  line.argument("TABLE", table, "An open table");
  line.argument("NAME", name, "The block");
  line.parse("zebra meta drop orders.zebra notes");
  if (!BasicTable::drop_meta_block(table, name)) {
    throw MetaBlockDoesNotExist(table + " has no meta block " + quoted_for_message(name));
  }
  return kSuccess;
}

}  // namespace zebra::cli
