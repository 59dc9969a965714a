#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "format/schema/nested.h"

namespace zebra {

// A part of a column that lies in a group of its own.
struct Piece {
  std::vector<uint32_t> path;     // Positions: a column, and then fields of records.
  std::vector<std::string> keys;  // Of a map, ascending. None means all that no other piece has.

  bool operator==(const Piece&) const = default;
};

// Which group holds each field of a schema or of a record that is split.
struct Placement {
  static constexpr uint32_t kNowhere = UINT32_MAX;

  enum class Outcome : uint8_t { Placed, Twice, WholeAndSplit, NoSuchField };

  explicit Placement(size_t num_fields) : groups(num_fields, kNowhere) {}

  // `key` is null for the field as a whole.
  Outcome place(std::span<const Field> fields, std::span<const uint32_t> path,
                const std::string* key, uint32_t group);

  std::vector<Piece> unplaced() const;

  std::vector<uint32_t> groups;                              // kNowhere for a split record.
  std::map<uint32_t, Placement> records;                     // Those that are split.
  std::map<uint32_t, std::map<std::string, uint32_t>> keys;  // Of the maps that are split.
};

// Only then can a hint or a projection name its keys.
inline bool is_map_with_text_keys(const Type& type) {
  return type.id == TypeId::Map && map_key(type).type.has_text_offsets();
}

}  // namespace zebra
