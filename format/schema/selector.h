#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "format/predicate/condition.h"
#include "zebra/schema.h"

namespace zebra {

// One column of a scan's result. It goes by names, so that it suits each table of a union.
struct Selector {
  enum class Kind : uint8_t { Stored, Null, SourceTable, RowId };

  static Selector whole(const Field& column) { return {Kind::Stored, column, {column.name}}; }
  static Selector row_id() { return {Kind::RowId, {"row_id", {TypeId::UInt64}, false}}; }
  static Selector source_table() { return {Kind::SourceTable, {"source_table", {TypeId::Int32}}}; }

  Kind kind = Kind::Null;
  Field field;                    // What it gives.
  std::vector<std::string> path;  // A column, and then fields of records.

  // Of a map: only the entries that have a value, and a key in one of these ranges, which ascend.
  std::optional<std::vector<TextRange>> keys;
};

// Binds `Scan::columns`. Throws InvalidArgument.
std::vector<Selector> bind_projection(const std::optional<std::vector<std::string>>& items,
                                      const Schema& schema);

Schema schema_of(std::span<const Selector> selectors);

}  // namespace zebra
