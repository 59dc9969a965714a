#include "meta/closed_table.h"

#include <fmt/format.h>

#include <atomic>

#include "meta/layout.h"
#include "meta/meta_block_file.h"
#include "meta/protocol/state.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

struct ClosedTable::Impl {
  Impl(TableFolder table_folder, const StateEntry& state)
      : folder(std::move(table_folder)),
        manifest(state_file(state.number)),
        manifest_id(state.file.label().id),
        summary(state.file.summary()) {
    // Whoever sizes something by the number of parts must not be led far astray.
    if (summary.num_parts > state.file.size()) state.file.fail("it counts parts that it lacks");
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

  const TableFolder folder;
  const std::string manifest;
  const RandomId manifest_id;
  const Summary summary;
  mutable std::atomic<const Contents*> loaded = nullptr;
};

ClosedTable::ClosedTable(const std::string& path, const Options& options) {
  TableFolder folder(path, options);
  const StateEntry state = last_state(folder);
  if (!state.is_closed()) throw InvalidState("the table " + folder.shown() + " is not closed");
  impl_ = std::make_shared<Impl>(std::move(folder), state);
}

const TableDefinition& ClosedTable::definition() const { return impl_->summary.definition; }

uint64_t ClosedTable::num_rows() const { return impl_->summary.num_rows; }

size_t ClosedTable::num_parts() const { return impl_->summary.num_parts; }

std::string ClosedTable::part_name(size_t part) const { return impl_->contents().parts[part].name; }

PartSource ClosedTable::part(size_t part) const {
  return impl_->folder.part_source(impl_->contents().parts[part]);
}

std::vector<MetaBlockInfo> ClosedTable::meta_blocks() const {
  return describe_meta_blocks(impl_->contents().meta_blocks);
}

MetaBlockReader ClosedTable::meta_block(const std::string& name) const {
  if (const Record* block = find_by_name(impl_->contents().meta_blocks, name)) {
    return open_meta_block(impl_->folder, *block);
  }
  throw MetaBlockDoesNotExist(fmt::format("the table {} has no meta block {}",
                                          impl_->folder.shown(), quoted_for_message(name)));
}

}  // namespace zebra
