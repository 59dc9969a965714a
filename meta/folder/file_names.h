#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "format/base/random_id.h"

// The names of a table's files, relative to its folder. spec/table.md shows them as a tree.

namespace zebra {

constexpr std::string_view kStateFolder = "state";
constexpr std::string_view kMetaBlockFolder = "meta";
constexpr std::string_view kGroupDropFolder = "dropped-groups";

// Parts and meta blocks are committed and dropped alike, each kind in folders of its own.
enum class RecordKind : uint8_t { Part, MetaBlock };

std::string_view commit_folder(RecordKind kind);
std::string_view drop_folder(RecordKind kind);
std::string group_folder(size_t group);

std::string state_file(uint64_t number);
std::string data_file(size_t group, const RandomId& attempt);
std::string spill_file(size_t group, const RandomId& run);
std::string meta_block_file(const RandomId& attempt);

// It is named after its table, so that one that comes late means nothing to the folder's next.
std::string group_marker(const RandomId& table, size_t group);

// The ID that the checksums of that data or spill file are bound to.
RandomId file_id(size_t group, const RandomId& attempt);

// The place that rival attempts at one name compete for, in a commit or a drop folder.
struct Slot {
  std::string name_hash;
  uint32_t generation = 0;

  std::string file_in(std::string_view folder) const;
};

// Each takes a name from the listing of its folder, and is unset if it is something else.
std::optional<uint64_t> parse_state_number(std::string_view entry);
std::optional<Slot> parse_slot(std::string_view entry);

enum class FileRole : uint8_t {
  Foreign,  // Zebra did not write it.
  State,
  Record,   // Or a drop marker.
  Content,  // A data file or a meta block.
  Scratch,
};

bool is_own_folder(std::string_view folder);
FileRole role_of(std::string_view own_folder, std::string_view entry);

}  // namespace zebra
