#pragma once

#include <functional>
#include <vector>

#include "meta/protocol/state.h"

namespace zebra {

// Turns committed parts, in natural order of name, into a table's `parts` and `merged`. It may
// write new parts, and throws if the table must not close.
using Arrange = std::function<Contents(std::vector<Record>)>;

// Seals the table with all that is committed, then sweeps. If it throws, the table is open or, at
// worst, closing or closed; calling it again is always right.
void close_table(const Table& table, const ExpectedInserters& expected, const Arrange& arrange);

// Throws InvalidState unless `parts` are those that `expected` asks for, and Corruption if a file
// of theirs or of `meta_blocks` is gone or has the wrong size.
void check_complete(const Table& table, const ExpectedInserters& expected,
                    const std::vector<Record>& parts, const std::vector<Record>& meta_blocks);

// Publishes a closed table in one step, in a folder that has no state entry. It may be repeated.
// Returns false if another table got there first.
bool publish_whole_table(const Table& table, const Contents& contents);

// Deletes the files of attempts that are not in `contents`, which must be a durable manifest's.
void sweep(const Table& table, const Contents& contents);

}  // namespace zebra
