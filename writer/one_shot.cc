#include "writer/one_shot.h"

#include <fmt/format.h>

#include "meta/protocol/close.h"
#include "meta/protocol/create.h"
#include "meta/protocol/token.h"
#include "writer/close/arrange.h"
#include "writer/insert/attempt_files.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

OneShot::OneShot(const TableFolder& folder, TableDefinition definition, const Options& options)
    : Destination({folder, RandomId::generate(), std::move(definition)}, options),
      folder_existed_(require_vacant(folder)) {}

OneShot::~OneShot() {
  if (may_exist_) return;
  for (const auto& [kind, attempt] : own_attempts_) remove_files(table(), kind, attempt);
  const TableFolder& folder = table().folder;
  for (size_t group = 0; group < table().num_groups(); ++group) {
    folder.try_remove(group_folder(group) + "/");
  }
  folder.try_remove(fmt::format("{}/", kMetaBlockFolder));
  if (!folder_existed_) folder.try_remove("");
}

RandomId OneShot::audience() const { return fingerprint(encode_summary(table().definition)); }

std::string OneShot::token(const Record& part) const { return encode_token(part, audience()); }

CommitResult OneShot::commit(RecordKind kind, const Record& record) {
  const std::lock_guard lock(mutex_);
  const CommitResult result = decide(kind, record);
  own_attempts_.emplace_back(kind, record.attempt);
  return result;
}

std::optional<CommitResult> OneShot::verdict_if_closed(const Record& part) {
  const std::lock_guard lock(mutex_);
  return contents_ ? std::optional(decide(RecordKind::Part, part)) : std::nullopt;
}

CommitResult OneShot::commit_token(std::string_view token) {
  const Record part = decode_token(token, audience(), table());
  const std::lock_guard lock(mutex_);
  return decide(RecordKind::Part, part);
}

CommitResult OneShot::decide(RecordKind kind, const Record& record) {
  const Key key(kind, record.name);
  if (contents_ && !winners_.contains(key)) {
    throw TableClosed(fmt::format("the write of {} was closed without {}", table().folder.shown(),
                                  quoted_for_message(record.name)));
  }
  const Record& winner = winners_.try_emplace(key, record).first->second;
  return winner.attempt == record.attempt ? CommitResult::Committed : CommitResult::Superseded;
}

bool OneShot::has_meta_block(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  return winners_.contains({RecordKind::MetaBlock, name});
}

std::vector<Record> OneShot::winners(RecordKind kind) const {
  std::vector<Record> records;
  for (const auto& [key, record] : winners_) {
    if (key.first == kind) records.push_back(record);
  }
  sort_by_name(records);
  return records;
}

Contents OneShot::arrange() {
  std::vector<Record> parts = winners(RecordKind::Part);
  std::vector<Record> meta_blocks = winners(RecordKind::MetaBlock);
  try {
    check_complete(table(), table().definition.expected, parts, meta_blocks);
    Contents contents = arrange_parts(table(), std::move(parts), true, options());
    contents.meta_blocks = std::move(meta_blocks);
    for (const Record& part : contents.parts) {
      const bool is_merged = part.attempt != winners_.at({RecordKind::Part, part.name}).attempt;
      if (is_merged) own_attempts_.emplace_back(RecordKind::Part, part.attempt);
    }
    return contents;
  } catch (const Corruption&) {
    // A rival write that closes first sweeps our files away.
    if (find_last_state(table().folder)) throw_table_exists(table().folder);
    throw;
  }
}

void OneShot::close() {
  const std::lock_guard lock(mutex_);
  if (!contents_) contents_ = arrange();
  may_exist_ = true;
  if (!publish_whole_table(table(), *contents_)) {
    may_exist_ = false;
    throw_table_exists(table().folder);
  }
  try {
    sweep(table(), *contents_);
  } catch (const IoError&) {
    return;  // The table is whole, and to report a failure would say that it is not.
  }
}

}  // namespace zebra
