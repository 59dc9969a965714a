#include "meta/protocol/state.h"

#include <fmt/format.h>

#include <algorithm>

#include "meta/folder/file_names.h"
#include "zebra/error.h"

namespace zebra {

std::optional<uint64_t> last_state_number(const TableFolder& folder) {
  std::optional<uint64_t> last;
  for (const std::string& entry : folder.list(kStateFolder)) {
    last = std::max(last, parse_state_number(entry));
  }
  return last;
}

std::optional<StateEntry> find_last_state(const TableFolder& folder) {
  const std::optional<uint64_t> number = last_state_number(folder);
  if (!number) return std::nullopt;
  StateEntry state{*number, MetadataFile(folder, state_file(*number))};
  if (state.kind() > FrameKind::Dropped) state.file.fail("it is not a state entry");
  if (state.kind() == FrameKind::Dropped) {
    throw InvalidState(fmt::format(
        "the table {} is being dropped; if that was interrupted, drop it again", folder.shown()));
  }
  return state;
}

StateEntry last_state(const TableFolder& folder) {
  if (std::optional<StateEntry> state = find_last_state(folder)) return std::move(*state);
  if (folder.list(group_folder(0)).empty()) {
    throw InvalidState("there is no table at " + folder.shown());
  }
  throw InvalidState(
      fmt::format("the table {} is not closed: its write has not finished, or {} is lost",
                  folder.shown(), folder.shown(state_file(0))));
}

StateEntry last_state(const Table& table) {
  StateEntry state = last_state(table.folder);
  if (state.file.label().table != table.id) {
    throw InvalidState(fmt::format("the table {} was dropped, and another has taken its place",
                                   table.folder.shown()));
  }
  return state;
}

Table load_table(const TableFolder& folder) {
  StateEntry state = last_state(folder);
  if (!state.is_closed() && state.number != 0) state = {0, MetadataFile(folder, state_file(0))};
  return {folder, state.file.label().table, state.file.summary().definition};
}

bool publish_after(const Table& table, uint64_t entry, FrameKind kind, Bytes head, Bytes tail) {
  return table.folder.publish(state_file(entry + 1), {kind, RandomId::generate(), table.id}, head,
                              tail);
}

StateEntry fence(const Table& table) {
  StateEntry state = last_state(table);
  while (state.kind() == FrameKind::Closing) {
    // Whoever wins the next entry, any later Closing is published after this call began.
    publish_after(table, state.number, FrameKind::Open);
    state = {state.number + 1, MetadataFile(table.folder, state_file(state.number + 1))};
    if (state.kind() == FrameKind::Dropped) state = last_state(table);
  }
  table.folder.sync(kStateFolder);
  return state;
}

void refuse_closed(const Table& table, const StateEntry& state) {
  if (state.is_closed()) throw TableClosed("the table " + table.folder.shown() + " is closed");
}

void require_open(const Table& table) {
  const StateEntry state = last_state(table);
  refuse_closed(table, state);
  if (state.kind() == FrameKind::Closing) {
    throw InvalidState(
        fmt::format("the table {} is being closed; if that was interrupted, close it again",
                    table.folder.shown()));
  }
}

}  // namespace zebra
