#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "format/predicate/condition.h"
#include "format/scan/part_layout.h"
#include "zebra/schema.h"

namespace zebra {

// What the names in a condition stand for.
struct WhereScope {
  const Schema& schema;      // The reader's. What `layout` lacks of it is null.
  const PartLayout& layout;  // Of the table to be read.
  std::optional<int32_t> source_table;
};

// Reads an SQL condition. A blank text passes every row. Throws InvalidArgument, showing the place.
Condition bind_where(std::string_view text, const WhereScope& scope);

}  // namespace zebra
