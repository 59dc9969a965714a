#pragma once

#include <string>
#include <vector>

#include "meta/protocol/state.h"

namespace zebra {

// Publishes the group's marker, and then deletes its files. Returns false if the marker was there.
bool drop_column_group(const TableFolder& folder, const std::string& name);

// Whether each group of the table `id` has a marker.
std::vector<bool> find_dropped_groups(const TableFolder& folder, const RandomId& id,
                                      size_t num_groups);

}  // namespace zebra
