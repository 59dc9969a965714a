#pragma once

#include <cstddef>
#include <vector>

#include "format/arrow/arrow_batch.h"
#include "format/file/chunk_writer.h"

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
  struct Group {
    std::vector<size_t> columns;
    Codec codec;
  };

  StripeEncoder(Schema schema, std::vector<Group> groups, size_t max_text_bytes, size_t threads);

  // One stripe, or several if a column turns out to hold more than `max_text_bytes`.
  std::vector<EncodedStripe> encode(const std::vector<BatchRows>& rows) const;

 private:
  void encode_range(const std::vector<BatchRows>& rows, size_t first, size_t count,
                    std::vector<EncodedStripe>& out) const;
  std::optional<std::vector<EncodedChunk>> encode_group(const Group& group,
                                                        const std::vector<BatchRows>& rows,
                                                        size_t first, size_t count) const;
  std::optional<Column> gather(size_t column, const std::vector<BatchRows>& rows, size_t first,
                               size_t count) const;

  Schema schema_;
  std::vector<Group> groups_;
  size_t max_text_bytes_;
  size_t threads_;
  mutable std::vector<ColumnMemory> memories_;
};

}  // namespace zebra
