#pragma once

#include <functional>
#include <vector>

#include "meta/protocol/state.h"

namespace zebra {

// Puts parts, given in natural order of name, in the order of the table's rows. Where the keys of
// sorted parts overlap it merges them into new parts, or else throws InvalidState. Their first and
// last keys come from their data files: nowhere else may hold them.
Contents arrange_parts(const Table& table, std::vector<Record> parts, bool merge,
                       const Options& options);

// Closes a table, as BasicTable::close does. `before_sealing` sees the parts that it will hold,
// unless it throws or a commit makes the close start again.
void arrange_and_close(const Table& table, const CloseOptions& how, const Options& options,
                       const std::function<void(const std::vector<Record>&)>& before_sealing = {});

}  // namespace zebra
