#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "format/file/chunk_head.h"
#include "format/predicate/code_set.h"
#include "format/scan/open_part.h"

namespace zebra {

// What the tasks that read one column of one stripe share. Safe to share between threads.
class OpenChunk {
 public:
  OpenChunk(const OpenPart& part, size_t stripe, uint64_t first_row, size_t column);

  const Field& field() const { return field_; }
  const Type& stored_type() const { return stored_type_; }
  const FileReader& file() const { return file_; }
  const ChunkEntry& entry() const { return entry_; }
  bool all_null() const { return entry_.null_count == entry_.length; }
  Verdict judge(const ValueTest& test) const;

  // Read at the first call. Requires `!all_null()`.
  const ChunkHead& head() const;

  // Requires a codebook. `test` is known by its address.
  const CodeSet& passing(const ValueTest& test) const;

  // Null unless it helps. A value that it drops fails the test or, for NOT LIKE, passes it.
  const Sieve* sieve(const ValueTest& test) const;

  // Runs `function`, and says of what it finds wrong that it is in rows [first, first + count).
  template <typename Function>
  decltype(auto) reading(size_t first, size_t count, Function&& function) const {
    return file_.reading([&] { return describe(first, count); }, function);
  }

  [[noreturn]] void fail(std::string_view problem) const;

 private:
  std::string describe(size_t first, size_t count) const;

  const Field& field_;
  Type stored_type_;
  const FileReader& file_;
  const ChunkEntry& entry_;
  uint64_t first_row_;
  size_t stripe_rows_;  // Set for items, whose damage is placed no closer than their stripe.
  mutable std::mutex mutex_;
  mutable std::optional<ChunkHead> head_;
  mutable std::map<const ValueTest*, CodeSet> code_sets_;
  mutable std::map<const ValueTest*, std::unique_ptr<Sieve>> sieves_;
};

// Safe to share between threads.
class OpenStripe {
 public:
  // `first_row` counts from the start of the part.
  OpenStripe(std::shared_ptr<const OpenPart> part, size_t index, uint64_t first_row)
      : part_(std::move(part)), index_(index), first_row_(first_row) {}

  const PartLayout& layout() const { return part_->layout(); }
  const OpenChunk& chunk(size_t column) const;

 private:
  std::shared_ptr<const OpenPart> part_;
  size_t index_;
  uint64_t first_row_;
  mutable std::mutex mutex_;
  mutable std::unordered_map<size_t, OpenChunk> chunks_;
};

}  // namespace zebra
