#pragma once

#include <cstdint>
#include <vector>

#include "format/base/bytes.h"
#include "meta/definition.h"

namespace zebra {

// The head of the first state entry and of the manifest. Only the manifest counts anything.
struct Summary {
  TableDefinition definition;
  uint64_t num_rows = 0;
  uint64_t num_parts = 0;
};

std::vector<uint8_t> encode_summary(const TableDefinition& definition, uint64_t num_rows = 0,
                                    uint64_t num_parts = 0);

// Throws Corruption or UnsupportedFormat.
Summary decode_summary(Bytes bytes);

}  // namespace zebra
