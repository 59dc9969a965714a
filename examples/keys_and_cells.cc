// Writes versioned rows with nested values, then reads them by key, by range and as HBase's cells.
//
//   keys_and_cells NEW_TABLE

#include <zebra/filter.h>
#include <zebra/reader.h>
#include <zebra/scanner.h>
#include <zebra/writer.h>

#include <iostream>

namespace {

using zebra::Value;

void write(const std::string& path) {
  zebra::BasicTable::Writer writer(
      path, "user:string, seen:long, home:record(city:string, floor:int), tags:map(string)",
      "[user, seen, home] AS info; [tags] AS tags", "user", "memcmp", {.version_column = "seen"});
  zebra::TableInserter inserter = writer.get_inserter("part-0");
  inserter.insert({"ada", 20, Value::record({"Paris", 3}), nullptr});
  inserter.insert({"ada", 10, Value::record({"London", 1}), Value::map({{"likes", "engines"}})});
  inserter.insert({"alan", 15, Value::record({"Wilmslow", 0}), Value::map({{"likes", "runs"}})});
  inserter.insert({"grace", 12, Value::record({"New York", 9}), nullptr});
  inserter.close();
  writer.close();
}

void read(const std::string& path) {
  const zebra::BasicTable::Reader reader(path);
  std::cout << "ada has " << reader.get({"ada"}).num_rows << " versions\n";

  zebra::BatchStream newest =
      reader.read({.columns = {{"user", "home.city"}}, .stop = zebra::Key{"b"}, .latest = true});
  while (const std::optional<zebra::Batch> batch = newest.next()) {
    for (size_t row = 0; row < batch->num_rows; ++row) {
      std::cout << batch->columns[0].text(row) << " lives in " << batch->columns[1].text(row)
                << '\n';
    }
  }

  zebra::Scanner scanner = reader.scanner(
      {.filter = zebra::parse_filter("ValueFilter(=, 'substring:engine')"), .cells = {{"tags"}}});
  while (const zebra::Result* result = scanner.next()) {
    for (const zebra::Cell& cell : result->cells) {
      std::cout << cell.row << ' ' << cell.family << ':' << cell.qualifier << " at "
                << cell.timestamp << " is " << cell.value << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: keys_and_cells NEW_TABLE\n";
    return 2;
  }
  try {
    write(argv[1]);
    read(argv[1]);
  } catch (const zebra::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
