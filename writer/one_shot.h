#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "writer/insert/destination.h"

namespace zebra {

// A table that is not there yet. Commits are decided in memory, and `close` publishes them at once.
class OneShot final : public Destination {
 public:
  // Throws InvalidState unless the folder is vacant.
  OneShot(const TableFolder& folder, TableDefinition definition, const Options& options);
  // Deletes the files that were written for it, unless its table may exist.
  ~OneShot() override;

  std::string token(const Record& part) const override;
  CommitResult commit(RecordKind kind, const Record& record) override;
  std::optional<CommitResult> verdict_if_closed(const Record& part) override;

  // Its files are someone else's, and stay if this write fails.
  CommitResult commit_token(std::string_view token);

  bool has_meta_block(const std::string& name) const;

  void close();

 private:
  using Key = std::pair<RecordKind, std::string>;

  RandomId audience() const;
  CommitResult decide(RecordKind kind, const Record& record);
  std::vector<Record> winners(RecordKind kind) const;
  Contents arrange();

  const bool folder_existed_;
  mutable std::mutex mutex_;
  std::map<Key, Record> winners_;
  std::vector<std::pair<RecordKind, RandomId>> own_attempts_;
  std::optional<Contents> contents_;  // Set once no commit can be taken any more.
  bool may_exist_ = false;
};

}  // namespace zebra
