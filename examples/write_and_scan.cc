// Writes a sorted table row by row, then scans it with a condition.
//
//   write_and_scan NEW_TABLE

#include <zebra/reader.h>
#include <zebra/writer.h>

#include <iostream>

namespace {

void write(const std::string& path) {
  zebra::BasicTable::Writer writer(path, "id:long, name:string", "[name] AS info", "id", "memcmp");
  zebra::TableInserter inserter = writer.get_inserter("part-0");
  inserter.insert({1, "Ada"});
  inserter.insert({2, "Grace"});
  inserter.insert({3, "Alan"});
  inserter.close();
  writer.close();
}

void scan(const std::string& path) {
  const zebra::BasicTable::Reader reader(path);
  zebra::BatchStream stream = reader.read({.where = "name LIKE 'A%'"});
  while (const std::optional<zebra::Batch> batch = stream.next()) {
    for (size_t row = 0; row < batch->num_rows; ++row) {
      std::cout << batch->columns[0].value<int64_t>(row) << ' ' << batch->columns[1].text(row)
                << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: write_and_scan NEW_TABLE\n";
    return 2;
  }
  try {
    write(argv[1]);
    scan(argv[1]);
  } catch (const zebra::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
