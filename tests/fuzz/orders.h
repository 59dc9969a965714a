#pragma once

#include <memory>
#include <string>

#include "tests/support/memory_storage.h"
#include "zebra/reader.h"

// A small table with a column of each kind, for the targets that need one.

namespace zebra::fuzz {

const Schema& orders_schema();

constexpr const char* kOrdersHint =
    "[tags] AS tags VERSIONS 2; [place.city, items] AS a COMPRESS BY zstd; [counts#{x}] AS b";

// One thread, and a new storage in memory.
Options options_in_memory();

// Writes two parts and a meta block.
void write_orders(const std::string& path, const std::string& hint, const std::string& sort,
                  size_t rows, const Options& options);

// Sorted by `id`, with versions.
const BasicTable::Reader& orders();

// Reads to the end, checks that each column is well formed, and returns the rows as JSON Lines.
std::string read_all(BatchStream stream);

// Looks at every byte, and returns the number of cells.
size_t scan_cells(const BasicTable::Reader& reader, const Scan& scan);

}  // namespace zebra::fuzz
