#include "meta/protocol/close.h"

#include <fmt/format.h>

#include <unordered_set>

#include "meta/folder/meta_block_file.h"
#include "meta/protocol/expected_inserters.h"
#include "meta/protocol/inventory.h"
#include "meta/protocol/records.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr int kMaxCloseTries = 64;

std::vector<uint8_t> summarize(const Table& table, const Contents& contents) {
  uint64_t num_rows = 0;
  for (const Record& part : contents.parts) num_rows += part.num_rows;
  return encode_summary(table.definition, num_rows, contents.parts.size());
}

// Calls `visit(file, size, record)` for each file of the records.
template <typename Visit>
void for_each_file(const std::vector<Record>& parts, const std::vector<Record>& meta_blocks,
                   Visit visit) {
  for (const Record& part : parts) {
    for (size_t group = 0; group < part.sizes.size(); ++group) {
      visit(data_file(group, part.attempt), part.sizes[group], part);
    }
  }
  for (const Record& block : meta_blocks) {
    visit(meta_block_file(block.attempt), meta_block_file_size(block), block);
  }
}

std::vector<Record> durable_live_records(const Table& table, RecordKind kind) {
  std::vector<Record> records = live_records(table, kind);
  table.folder.sync(commit_folder(kind));
  table.folder.sync(drop_folder(kind));
  return records;
}

Contents gather(const Table& table, const ExpectedInserters& expected, const Arrange& arrange) {
  std::vector<Record> parts = durable_live_records(table, RecordKind::Part);
  std::vector<Record> meta_blocks = durable_live_records(table, RecordKind::MetaBlock);
  check_complete(table, expected, parts, meta_blocks);
  Contents contents = arrange(std::move(parts));
  contents.meta_blocks = std::move(meta_blocks);
  return contents;
}

// Returns nothing if something else took the entry after `closing`.
std::optional<Contents> try_to_seal(const Table& table, uint64_t closing,
                                    const ExpectedInserters& expected, const Arrange& arrange) {
  Contents contents;
  try {
    contents = gather(table, expected, arrange);
  } catch (...) {
    // A failure only counts if nothing has changed: another closer may have swept what we missed.
    if (publish_after(table, closing, FrameKind::Open)) throw;
    return std::nullopt;
  }
  if (!publish_after(table, closing, FrameKind::Closed, summarize(table, contents),
                     encode_contents(contents))) {
    return std::nullopt;
  }
  return contents;
}

}  // namespace

void close_table(const Table& table, const ExpectedInserters& expected, const Arrange& arrange) {
  for (int tries = 0; tries < kMaxCloseTries; ++tries) {
    const StateEntry state = last_state(table);
    table.folder.sync(kStateFolder);
    if (state.is_closed()) return sweep(table, state.file.contents(table.num_groups()));
    uint64_t closing = state.number;
    if (state.kind() == FrameKind::Open && !publish_after(table, closing++, FrameKind::Closing)) {
      continue;
    }
    if (const std::optional<Contents> contents = try_to_seal(table, closing, expected, arrange)) {
      return sweep(table, *contents);
    }
  }
  throw InvalidState(
      fmt::format("cannot close {}: inserters keep committing to it", table.folder.shown()));
}

void check_complete(const Table& table, const ExpectedInserters& expected,
                    const std::vector<Record>& parts, const std::vector<Record>& meta_blocks) {
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const Record& part : parts) names.push_back(part.name);
  if (const std::string problem = unmet_expectation(expected, names); !problem.empty()) {
    throw InvalidState(fmt::format("cannot close {}: {}", table.folder.shown(), problem));
  }

  for_each_file(
      parts, meta_blocks, [&](const std::string& name, uint64_t size, const Record& record) {
        const auto file = table.folder.storage().open(table.folder.path(name));
        if (file && file->size() == size) return;
        throw Corruption(fmt::format(
            "cannot close {}: the file {} of {} {}", table.folder.shown(), name,
            quoted_for_message(record.name),
            file ? fmt::format("has {} bytes, not {}", file->size(), size) : "is missing"));
      });
}

bool publish_whole_table(const Table& table, const Contents& contents) {
  table.folder.sync_existence();
  return table.folder.publish(state_file(0), {FrameKind::Closed, table.id, table.id},
                              summarize(table, contents), encode_contents(contents));
}

void sweep(const Table& table, const Contents& contents) {
  std::unordered_set<std::string> kept;
  for_each_file(contents.parts, contents.meta_blocks,
                [&](const std::string& file, uint64_t, const Record&) { kept.insert(file); });
  std::vector<Inventory::File> files = take_inventory(table.folder).files;
  std::erase_if(files, [&](const Inventory::File& file) {
    return file.role != FileRole::Scratch &&
           (file.role != FileRole::Content || kept.contains(file.name));
  });
  if (files.empty()) return;
  last_state(table);  // Throws if what was listed could belong to a table that replaced ours.
  for (const auto& file : files) table.folder.storage().remove(table.folder.path(file.name));
}

}  // namespace zebra
