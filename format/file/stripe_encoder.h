#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "format/arrow/arrow_batch.h"
#include "format/file/chunk_writer.h"
#include "format/scan/part_layout.h"

namespace zebra {

// Rows [first, first + count) of a batch.
struct BatchRows {
  ArrowBatch batch;
  size_t first;
  size_t count;
};

struct EncodedStripe {
  size_t rows;
  std::vector<std::vector<EncodedChunk>> groups;
};

// Turns rows into the chunks of a stripe. Safe to share between threads.
class StripeEncoder {
 public:
  // Borrows `layout`. `codecs` has one for each group.
  StripeEncoder(const PartLayout& layout, std::vector<Codec> codecs, size_t max_text_bytes,
                size_t threads);

  // One stripe, or several if a column turns out to hold more than `max_text_bytes`.
  std::vector<EncodedStripe> encode(const std::vector<BatchRows>& rows) const;

 private:
  // The rows of one stripe.
  struct Range {
    const std::vector<BatchRows>& rows;
    size_t first;
    size_t count;
    std::vector<Column> shredded;  // By the number of the stored column.
  };

  void encode_range(const std::vector<BatchRows>& rows, size_t first, size_t count,
                    std::vector<EncodedStripe>& out) const;
  bool shred_nested(Range& range) const;
  std::optional<std::vector<EncodedChunk>> encode_group(size_t group, Range& range) const;
  void for_each_column(const std::vector<size_t>& columns, size_t count, size_t threads,
                       const std::function<void(size_t)>& begin_chunk) const;
  std::optional<Column> take_stored(size_t column, Range& range) const;
  std::optional<Column> gather(size_t position, const Range& range) const;
  std::vector<Column> gather_keys(const Range& range) const;
  size_t threads_for(size_t values) const;

  const PartLayout& layout_;
  std::vector<std::pair<size_t, StoredNode>> nested_;  // With their positions in the schema.
  std::vector<Codec> codecs_;
  size_t max_text_bytes_;
  size_t threads_;
  mutable std::vector<ColumnMemory> memories_;
};

}  // namespace zebra
