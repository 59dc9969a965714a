#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "zebra/batch.h"
#include "zebra/key.h"

namespace zebra {

// What gets return. The members mean what they do in a Scan.
struct Get {
  std::optional<std::vector<std::string>> columns;
  bool latest = false;
  bool row_id = false;
};

// The rows of several keys, one key after the other.
struct KeyedRows {
  Batch rows;
  std::vector<size_t> starts;  // Of each key's rows, and then the end.
};

class GetPlan;

// Gets rows by key, through its Reader's cache. Safe to share between threads, and cheap to copy.
// It may outlive the Reader.
//
// A key gives all stored rows that have it, in the order of a scan. With fewer values than there
// are sort columns, it gives all that start with them. As bytes it must be a whole row key or, in
// an unsorted table, a row ID. Throws InvalidArgument for a value of the wrong kind.
class Lookup {
 public:
  explicit Lookup(std::shared_ptr<const GetPlan> plan) : plan_(std::move(plan)) {}

  const Schema& schema() const;

  Batch get(const Key& key) const;

  // The fastest way: `rows` is empty or comes from an earlier call, whose memory is used again.
  void get(const Key& key, Batch& rows) const;

  // Reads in the table's order, on all cores, and answers in that of `keys`.
  KeyedRows get_many(std::span<const Key> keys) const;

 private:
  std::shared_ptr<const GetPlan> plan_;
};

}  // namespace zebra
