#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "zebra/schema.h"
#include "zebra/sort.h"

namespace zebra {

// Reads `columns`, such as `city, day DESC`; blank means unsorted. Throws InvalidArgument.
std::optional<SortInfo> parse_sort(std::string_view columns, const std::string& comparator,
                                   const std::string& version_column, const Schema& schema);

// Whether a column of this type can hold versions.
inline bool is_version_type(const Type& type) {
  return type.id == TypeId::Int64 || type.id == TypeId::Timestamp;
}

}  // namespace zebra
