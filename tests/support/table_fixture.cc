#include "tests/support/table_fixture.h"

#include <algorithm>

#include "meta/closed_table.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::test {

Texts read_rows(const std::string& path, const Options& options) {
  BatchStream stream = BasicTable::Reader(path, options).read();
  Texts rows;
  while (const std::optional<Batch> batch = stream.next()) {
    for (size_t row = 0; row < batch->num_rows; ++row) {
      std::string& text = rows.emplace_back();
      for (size_t i = 0; i < batch->columns.size(); ++i) {
        if (i != 0) text += '|';
        text += format_value(stream.schema().fields[i].type, batch->columns[i], row);
      }
    }
  }
  return rows;
}

CommitResult put(Writer& writer, const std::string& name, const std::vector<int>& keys) {
  TableInserter inserter = writer.get_inserter(name);
  for (const int key : keys) inserter.insert({key});
  return inserter.close();
}

Texts MemoryTable::inserter_names() const {
  Texts names;
  for (const InserterStatus& inserter : status().inserters) names.push_back(inserter.name);
  return names;
}

size_t MemoryTable::count_files(const std::string& ending) const {
  return static_cast<size_t>(std::ranges::count_if(
      storage->files(), [&](const auto& file) { return file.first.ends_with(ending); }));
}

std::string MemoryTable::read_meta_block(const std::string& name) const {
  return ClosedTable(path, options).meta_block(name).read_all();
}

}  // namespace zebra::test
