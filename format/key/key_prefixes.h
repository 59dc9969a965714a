#pragma once

#include "format/key/row_order.h"
#include "zebra/buffer.h"

namespace zebra {

// The first 128 bits of each row's place in an order. A row with a lower prefix comes first, so
// sorting and merging look at the rows themselves only where prefixes are equal.
class KeyPrefixes {
 public:
  // Which prefixes will be compared. Those of one batch can leave out what its texts share.
  enum class Scope : uint8_t { OneBatch, AllBatches };

  KeyPrefixes() = default;
  KeyPrefixes(const RowOrder& order, const Batch& batch, Scope scope);

  const UInt128* data() const { return prefixes_.as<UInt128>(); }

  // Whether rows with equal prefixes are equal.
  bool exact() const { return exact_; }

 private:
  template <typename Rank>
  void append_bits(size_t bits, Rank rank);
  template <typename Rank>
  void append_ranks(const Column& column, size_t bits, bool descending, Rank rank);
  void append_text(const RowOrder::Term& term, const Column& column, ByteOrder order, Scope scope);

  Buffer prefixes_;
  size_t free_bits_ = 128;
  bool exact_ = true;
};

}  // namespace zebra
