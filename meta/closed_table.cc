#include "meta/closed_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "format/cache/file_pool.h"
#include "meta/folder/file_names.h"
#include "meta/folder/meta_block_file.h"
#include "meta/protocol/drop_group.h"
#include "meta/protocol/state.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

struct ClosedTable::Impl {
  Impl(TableFolder table_folder, const StateEntry& state)
      : folder(std::move(table_folder)),
        manifest(state_file(state.number)),
        manifest_id(state.file.label().id),
        id(state.file.label().table),
        summary(state.file.summary()),
        dropped(find_dropped_groups(folder, id, summary.definition.groups.size())),
        all_dropped(std::ranges::count(dropped, false) == 0) {
    // Whoever sizes something by the number of parts must not be led far astray.
    if (summary.num_parts > state.file.size()) state.file.fail("it counts parts that it lacks");
    // With no part to ask for, the totals would never be held against the list.
    if (summary.num_parts == 0 && summary.num_rows != 0)
      state.file.fail("it has rows but no parts");
  }
  ~Impl() { delete loaded.load(); }

  // Threads that race each read the list and keep one copy, as a lock could be held across a fork.
  const Contents& contents() const {
    const Contents* known = loaded;
    if (known != nullptr) return *known;
    auto read = std::make_unique<const Contents>(read_contents());
    return loaded.compare_exchange_strong(known, read.get()) ? *read.release() : *known;
  }

  Contents read_contents() const {
    const MetadataFile file(folder, manifest);
    if (file.label().id != manifest_id) {
      throw InvalidState("the table " + folder.shown() + " was replaced after it was opened");
    }
    Contents read = file.contents(summary.definition.groups.size());
    UInt128 rows = 0;
    for (const Record& part : read.parts) rows += part.num_rows;
    if (read.parts.size() != summary.num_parts || rows != summary.num_rows) {
      file.fail("its parts do not add up to its totals");
    }
    return read;
  }

  const Record& meta_block(const std::string& name) const {
    if (const Record* block = find_by_name(contents().meta_blocks, name)) return *block;
    throw MetaBlockDoesNotExist(
        fmt::format("the table {} has no meta block {}", folder.shown(), quoted_for_message(name)));
  }

  std::unique_ptr<ReadableFile> open_data(size_t group, const RandomId& attempt) const {
    try {
      return folder.open_recorded(data_file(group, attempt));
    } catch (const Corruption&) {
      if (!folder.exists(group_marker(id, group))) throw;
      throw InvalidState(
          fmt::format("the group {} of {} was dropped after the table was opened; open it again",
                      quoted_for_message(summary.definition.groups[group].name), folder.shown()));
    }
  }

  const TableFolder folder;
  const std::string manifest;
  const RandomId manifest_id;
  const RandomId id;
  const Summary summary;
  const std::vector<bool> dropped;
  const bool all_dropped;
  mutable std::atomic<const Contents*> loaded = nullptr;
};

ClosedTable::ClosedTable(const std::string& path, const Options& options) {
  TableFolder folder(path, options);
  const StateEntry state = last_state(folder);
  if (!state.is_closed()) throw InvalidState("the table " + folder.shown() + " is not closed");
  impl_ = std::make_shared<Impl>(std::move(folder), state);
}

const TableFolder& ClosedTable::folder() const { return impl_->folder; }

const RandomId& ClosedTable::id() const { return impl_->id; }

const std::vector<bool>& ClosedTable::dropped_groups() const { return impl_->dropped; }

const TableDefinition& ClosedTable::definition() const { return impl_->summary.definition; }

uint64_t ClosedTable::num_rows() const { return impl_->all_dropped ? 0 : impl_->summary.num_rows; }

size_t ClosedTable::num_parts() const { return impl_->all_dropped ? 0 : impl_->summary.num_parts; }

std::string ClosedTable::part_name(size_t part) const { return impl_->contents().parts[part].name; }

uint64_t ClosedTable::part_rows(size_t part) const {
  return impl_->contents().parts[part].num_rows;
}

PartSource ClosedTable::part(size_t part) const {
  const Record& record = impl_->contents().parts[part];
  PartSource source = impl_->folder.part_source(record);
  for (size_t group = 0; group < source.files.size(); ++group) {
    FileSource& file = source.files[group];
    file.open = [impl = impl_, group, attempt = record.attempt] {
      return impl->open_data(group, attempt);
    };
    if (pools_files_) file = pooled(std::move(file));
  }
  return source;
}

std::vector<MetaBlockInfo> ClosedTable::meta_blocks() const {
  return describe_meta_blocks(impl_->contents().meta_blocks);
}

MetaBlockReader ClosedTable::meta_block(const std::string& name) const {
  return open_meta_block(impl_->folder, impl_->meta_block(name));
}

std::string ClosedTable::meta_block_path(const std::string& name) const {
  return impl_->folder.shown(meta_block_file(impl_->meta_block(name).attempt));
}

}  // namespace zebra
