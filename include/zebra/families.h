#pragma once

#include <string>
#include <vector>

#include "zebra/basic_table.h"

namespace zebra {

// A column group, as HBase sees it.
struct Family {
  std::string name;
  std::string codec;
  int versions = 0;  // The most that a scan shows of one cell.
};

// Unlike `Reader::info`, it reads no data file.
std::vector<Family> families_of(const BasicTable::Reader& reader);

}  // namespace zebra
