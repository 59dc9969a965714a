#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "format/base/bytes.h"
#include "format/base/random_id.h"

namespace zebra {

// One attempt at a part or a meta block. It holds none of the table's values.
struct Record {
  std::string name;
  uint32_t generation = 0;  // How often the name had been dropped when the attempt began.
  RandomId attempt;
  uint64_t num_rows = 0;
  std::vector<uint64_t> sizes;  // A part: of each group's file. A meta block: of its content.

  // Tokens for other tables, which are committed if and only if this attempt wins.
  std::vector<std::string> companions;
};

// What a closed table holds.
struct Contents {
  std::vector<Record> parts;   // In row order.
  std::vector<Record> merged;  // Committed parts whose rows a close moved into other files.
  std::vector<Record> meta_blocks;
};

std::vector<uint8_t> encode_record(const Record& record);
std::vector<uint8_t> encode_contents(const Contents& contents);

// Both throw Corruption.
Record decode_record(Bytes bytes, size_t num_sizes);
Contents decode_contents(Bytes bytes, size_t num_groups);

void sort_by_name(std::vector<Record>& records);

// Null if no record has that name.
const Record* find_by_name(const std::vector<Record>& records, const std::string& name);

}  // namespace zebra
