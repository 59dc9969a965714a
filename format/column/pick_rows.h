#pragma once

#include <cstdint>
#include <span>

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

struct RowRef {
  uint32_t batch;
  uint32_t row;
};

using Batches = std::span<const Batch* const>;

// Copies rows out of several batches, in the order of `picks`.
Batch pick_rows(const Schema& schema, Batches batches, std::span<const RowRef> picks);
Column pick_column(const Type& type, Batches batches, size_t column, std::span<const RowRef> picks);

// The same, where a pick's `batch` is a position in `sources`.
Column pick_column(const Type& type, std::span<const Column* const> sources,
                   std::span<const RowRef> picks);

// Starts rows [first, end) on their way into the cache. Picking would fetch them a line or two at a
// time, and wait for each.
void prefetch_rows(const Type& type, const Column& column, size_t first, size_t end);

// The bytes of all of its buffers.
size_t batch_bytes(const Batch& batch);

}  // namespace zebra
