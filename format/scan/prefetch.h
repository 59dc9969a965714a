#pragma once

#include <memory>
#include <span>
#include <vector>

#include "format/scan/open_part.h"

namespace zebra {

constexpr size_t kMostFetchesAtOnce = 16;

// Opens the file of that stored column, and tells whether it lies on slow storage.
bool can_prefetch(const OpenPart& part, size_t column);

// Keeps bytes that were fetched ahead in memory.
using Prefetched = std::vector<std::shared_ptr<const void>>;

// Asks the files that can prefetch for the chunks of `columns` in one stripe. Asks for nothing if
// they take more than `most_bytes`.
Prefetched prefetch_stripe(const OpenPart& part, size_t stripe, std::span<const size_t> columns,
                           size_t most_bytes);

}  // namespace zebra
