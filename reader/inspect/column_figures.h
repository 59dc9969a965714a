#pragma once

#include <optional>
#include <string>
#include <vector>

#include "format/scan/open_stripe.h"
#include "zebra/info.h"

namespace zebra {

// Adds up what the metadata of stripes says of one field.
class ColumnFigures {
 public:
  // Borrows `type`.
  explicit ColumnFigures(const Type& type);

  void add(const StoredNode& node, const OpenStripe& stripe, uint64_t rows);
  void add_nulls(uint64_t rows);

  // Counts the bytes alone.
  void add_overhead(const OpenChunk& chunk);

  ColumnInfo finish() const;

 private:
  // As much of a text as statistics have.
  struct TextEnd {
    auto operator<=>(const TextEnd&) const = default;

    std::string start;
    bool is_cut = false;
  };

  void add_contents(const StoredNode& node, const OpenStripe& stripe, uint64_t rows);
  void add_values(const OpenChunk& chunk);
  std::optional<std::string> show(int64_t bound) const;
  std::string show(const TextEnd& end) const;

  const Type& type_;
  ColumnInfo info_;
  Bounds bounds_;
  std::optional<TextEnd> least_;
  std::optional<TextEnd> greatest_;
  std::vector<ColumnFigures> children_;
};

}  // namespace zebra
