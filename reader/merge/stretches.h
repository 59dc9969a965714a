#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/column/pick_rows.h"

namespace zebra {

// Picks that may lie in long stretches of neighbouring rows, as when a small table is merged into a
// large one. Those are copied whole.
class Stretches {
 public:
  // Borrows `picks`.
  explicit Stretches(std::span<const RowRef> picks);

  // As `pick_rows` and `pick_column`.
  Batch pick(const Schema& schema, Batches batches) const;
  Column pick(const Type& type, std::span<const Column* const> sources) const;

 private:
  struct Stretch {
    RowRef first;
    uint32_t count;
  };

  bool copy_texts(std::span<const Column* const> sources, Column& out) const;
  void copy_validity(std::span<const Column* const> sources, Column& out) const;

  std::span<const RowRef> picks_;
  std::vector<Stretch> stretches_;  // None if they are too short to pay.
};

}  // namespace zebra
