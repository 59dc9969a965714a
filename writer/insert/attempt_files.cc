#include "writer/insert/attempt_files.h"

namespace zebra {

void remove_files(const Table& table, RecordKind kind, const RandomId& attempt) {
  if (kind == RecordKind::MetaBlock) return table.folder.try_remove(meta_block_file(attempt));
  for (size_t group = 0; group < table.num_groups(); ++group) {
    table.folder.try_remove(data_file(group, attempt));
  }
}

std::unique_ptr<PartWriter> AttemptFiles::start_part(const Options& options) const {
  Storage& storage = table_.folder.storage();
  std::vector<GroupOutput> outputs;
  for (const GroupDefinition& group : table_.definition.groups) {
    // A table may be reopened through a storage that is less able than the one that created it.
    if (group.access) storage.check_access(*group.access);
    const size_t number = outputs.size();
    outputs.push_back(
        {group.codec, file_id(number, attempt_),
         storage.create(table_.folder.path(data_file(number, attempt_)), {group.access})});
  }
  return std::make_unique<PartWriter>(layout_of(table_.definition), std::move(outputs), options);
}

void AttemptFiles::remove_unless_kept() {
  if (owned_) remove();
}

void AttemptFiles::remove() {
  remove_files(table_, kind_, attempt_);
  owned_ = false;
}

}  // namespace zebra
