#include "meta/protocol/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// The hash depends on the table, so what a straggler leaves after a drop takes no slot of the next.
Slot slot_of(const Table& table, const std::string& name, uint32_t generation) {
  return {fingerprint(as_bytes(name), table.id).hex(), generation};
}

size_t num_sizes(const Table& table, RecordKind kind) {
  return kind == RecordKind::Part ? table.num_groups() : 1;
}

// The attempt that a manifest holds under `name`.
std::optional<RandomId> attempt_in(const Table& table, const StateEntry& manifest, RecordKind kind,
                                   const std::string& name) {
  Contents contents = manifest.file.contents(table.num_groups());
  const std::vector<Record> records = kind == RecordKind::Part
                                          ? committed_parts(std::move(contents))
                                          : std::move(contents.meta_blocks);
  const Record* found = find_by_name(records, name);
  return found != nullptr ? std::optional(found->attempt) : std::nullopt;
}

}  // namespace

uint32_t current_generation(const Table& table, RecordKind kind, const std::string& name) {
  Slot slot = slot_of(table, name, 0);
  while (table.folder.exists(slot.file_in(drop_folder(kind)))) ++slot.generation;
  if (slot.generation != 0) table.folder.sync(drop_folder(kind));
  return slot.generation;
}

std::optional<Record> find_winner(const Table& table, RecordKind kind, const std::string& name,
                                  uint32_t generation) {
  const std::string file = slot_of(table, name, generation).file_in(commit_folder(kind));
  if (!table.folder.exists(file)) return std::nullopt;
  return MetadataFile(table.folder, file).record(num_sizes(table, kind));
}

std::vector<Record> live_records(const Table& table, RecordKind kind) {
  std::unordered_map<std::string, uint32_t> highest;
  for (const std::string& entry : table.folder.list(commit_folder(kind))) {
    if (const std::optional<Slot> slot = parse_slot(entry)) {
      highest[slot->name_hash] = std::max(highest[slot->name_hash], slot->generation);
    }
  }
  if (highest.empty()) return {};
  for (const std::string& entry : table.folder.list(drop_folder(kind))) {
    const std::optional<Slot> slot = parse_slot(entry);
    const auto found = slot ? highest.find(slot->name_hash) : highest.end();
    if (found != highest.end() && found->second <= slot->generation) highest.erase(found);
  }

  std::vector<Record> records;
  for (const auto& [name_hash, generation] : highest) {
    const MetadataFile file(table.folder, Slot{name_hash, generation}.file_in(commit_folder(kind)));
    if (file.label().table == table.id) records.push_back(file.record(num_sizes(table, kind)));
  }
  sort_by_name(records);
  return records;
}

CommitResult commit_record(const Table& table, RecordKind kind, const Record& record) {
  bool won = false;
  if (!last_state(table).is_closed()) {
    won = table.folder.publish(
        slot_of(table, record.name, record.generation).file_in(commit_folder(kind)),
        {FrameKind::Record, record.attempt, table.id}, encode_record(record));
  }
  // A loser fences too: it is about to say that the winner is in the table.
  const StateEntry state = fence(table);
  if (state.is_closed()) return verdict_of_manifest(table, state, kind, record);
  return won ? CommitResult::Committed : CommitResult::Superseded;
}

CommitResult verdict_of_manifest(const Table& table, const StateEntry& manifest, RecordKind kind,
                                 const Record& record) {
  const std::optional<RandomId> winner = attempt_in(table, manifest, kind, record.name);
  if (!winner) {
    throw TableClosed(fmt::format("the table {} was closed without {}", table.folder.shown(),
                                  quoted_for_message(record.name)));
  }
  return *winner == record.attempt ? CommitResult::Committed : CommitResult::Superseded;
}

bool confirm_record(const Table& table, RecordKind kind, const std::string& name) {
  if (!find_winner(table, kind, name, current_generation(table, kind, name)) &&
      !last_state(table).is_closed()) {
    return false;
  }
  // Its writer may have died before its sync or its fence.
  table.folder.sync(commit_folder(kind));
  const StateEntry state = fence(table);
  return !state.is_closed() || attempt_in(table, state, kind, name).has_value();
}

bool drop_record(const Table& table, RecordKind kind, const std::string& name) {
  refuse_closed(table, last_state(table));
  const Slot slot = slot_of(table, name, current_generation(table, kind, name));
  const bool live = table.folder.exists(slot.file_in(commit_folder(kind)));
  if (live) {
    table.folder.publish(slot.file_in(drop_folder(kind)),
                         {FrameKind::DropMarker, RandomId::generate(), table.id});
  }
  // Even with nothing to drop, as an earlier call may have died between its marker and its fence.
  const StateEntry state = fence(table);
  if (state.is_closed() && attempt_in(table, state, kind, name)) refuse_closed(table, state);
  return live;
}

std::vector<Record> committed_parts(Contents contents) {
  // A merged part goes by the name of one of its sources.
  std::unordered_set<std::string> merged_names;
  for (const Record& source : contents.merged) merged_names.insert(source.name);
  std::vector<Record> records = std::move(contents.merged);
  for (Record& part : contents.parts) {
    if (!merged_names.contains(part.name)) records.push_back(std::move(part));
  }
  sort_by_name(records);
  return records;
}

}  // namespace zebra
