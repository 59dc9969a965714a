#pragma once

#include <memory>

#include "format/scan/part_layout.h"
#include "meta/closed_table.h"
#include "zebra/reader.h"

namespace zebra {

// What all that reads one table shares.
struct OpenTable {
  OpenTable(const std::string& path, Options reader_options);

  Options options;
  ClosedTable manifest;
  std::shared_ptr<const PartLayout> layout;
};

BatchStream stream_batches(std::shared_ptr<const OpenTable> table, const Scan& scan);
TableInfo describe_table(const OpenTable& table);
std::vector<std::string> verify_table(const OpenTable& table);

}  // namespace zebra
