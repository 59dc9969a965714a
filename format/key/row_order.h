#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "format/key/comparators.h"
#include "zebra/batch.h"
#include "zebra/schema.h"
#include "zebra/sort.h"

namespace zebra {

// The order of a sorted table's rows: by the sort columns, then newest version first. Thread-safe.
class RowOrder {
 public:
  struct Term {
    size_t column = 0;  // Position in a batch.
    Field field;
    bool descending = false;

    // For a type that is not text: an unsigned number of `rank_bits` bits that ascends as the
    // values do, and is the same for values that count as equal.
    UInt128 (*rank)(const Column&, size_t row) = nullptr;
    size_t rank_bits = 0;

    // For a type that is.
    std::string_view text(const Column& values, size_t row) const;
  };

  // For batches of `schema`. Throws InvalidArgument if this process lacks the comparator.
  RowOrder(const Schema& schema, const SortInfo& sort);

  const std::vector<Term>& terms() const { return terms_; }
  const NamedComparator& comparator() const { return *comparator_; }

  // Less than, equal to or more than 0, as the row of `a` stands to that of `b`.
  int compare(const Batch& a, size_t a_row, const Batch& b, size_t b_row) const;

  // Such as `(city='Oslo', day=3)`, for messages.
  std::string describe(const Batch& batch, size_t row) const;

  // A batch of keys has one column for each term. `of_keys` is this order, for such batches.
  Batch key_of(const Batch& batch, size_t row) const;
  RowOrder of_keys() const;

 private:
  int compare_values(const Term& term, const Column& a, size_t a_row, const Column& b,
                     size_t b_row) const;

  std::vector<Term> terms_;
  const NamedComparator* comparator_;
};

}  // namespace zebra
