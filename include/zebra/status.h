#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "zebra/options.h"
#include "zebra/schema.h"
#include "zebra/sort.h"

namespace zebra {

// How a commit ended. To be superseded by a rival of the same name is not an error.
enum class CommitResult : uint8_t { Committed, Superseded };

enum class TableState : uint8_t { Open, Closing, Closed };

struct InserterStatus {
  std::string name;
  uint64_t num_rows = 0;
  uint64_t bytes = 0;
};

struct MetaBlockInfo {
  std::string name;
  uint64_t size = 0;
};

// What a table is, and what has been committed to it.
struct TableStatus {
  TableState state = TableState::Open;
  Schema schema;
  std::optional<SortInfo> sort;
  ExpectedInserters expected;
  std::vector<InserterStatus> inserters;  // In natural order of name, even if a close merged them.
  std::vector<MetaBlockInfo> meta_blocks;
};

}  // namespace zebra
