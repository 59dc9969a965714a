#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tests/support/memory_storage.h"
#include "zebra/writer.h"

namespace zebra::test {

using Writer = BasicTable::Writer;
using Texts = std::vector<std::string>;

// Each row of a closed table as text, such as "1|Ada|null".
Texts read_rows(const std::string& path, const Options& options = {});

// Commits one row of one value for each of `keys`.
CommitResult put(Writer& writer, const std::string& name, const std::vector<int>& keys);

// What `action` throws. The test fails if it throws nothing, or something else.
template <typename Expected>
std::string message_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Expected& error) {
    return error.what();
  }
  ADD_FAILURE() << "nothing was thrown";
  return "";
}

// A place in memory for one table.
struct MemoryTable {
  Texts rows() const { return read_rows(path, options); }
  TableStatus status() const { return BasicTable::status(path, options); }
  Texts inserter_names() const;
  size_t count_files(const std::string& ending) const;
  std::string read_meta_block(const std::string& name) const;

  std::string path = "table";
  std::shared_ptr<MemoryStorage> storage = std::make_shared<MemoryStorage>();
  Options options{.storage = storage, .threads = 1};
};

class TableTest : public testing::Test, protected MemoryTable {};

}  // namespace zebra::test
