#include "zebra/writer.h"

#include <fmt/format.h>

#include <atomic>

#include "meta/protocol/create.h"
#include "meta/protocol/records.h"
#include "meta/protocol/token.h"
#include "writer/close/arrange.h"
#include "writer/insert/attempt.h"
#include "writer/insert/meta_block_writer.h"

namespace zebra {

// It has no lock, so that a child can go on using it after a fork.
struct BasicTable::Writer::Impl final : Destination, std::enable_shared_from_this<Impl> {
  using Destination::Destination;

  std::string token(const Record& part) const override { return encode_token(part, table().id); }

  CommitResult commit(RecordKind kind, const Record& record) override {
    return commit_record(table(), kind, record);
  }

  std::optional<CommitResult> verdict_if_closed(const Record& part) override {
    const StateEntry state = last_state(table());
    if (!state.is_closed()) return std::nullopt;
    table().folder.sync(kStateFolder);
    return verdict_of_manifest(table(), state, RecordKind::Part, part);
  }

  TableInserter start_inserter(InserterSetup setup, bool finish_writer) {
    refuse_closed(table(), last_state(table()));
    const std::string& shown = table().folder.shown();
    if (finished) throw InvalidState(fmt::format("this writer of {} is finished", shown));
    if (open_meta_blocks != 0 || !live_records(table(), RecordKind::MetaBlock).empty()) {
      throw InvalidState(fmt::format(
          "no inserter can start, as the table {} has a meta block; drop that first", shown));
    }
    setup.generation = current_generation(table(), RecordKind::Part, setup.name);
    if (finish_writer) setup.on_close = [this] { finished = true; };
    return TableInserter(
        std::make_unique<TableInserter::Impl>(shared_from_this(), std::move(setup)));
  }

  std::atomic<bool> finished = false;
  std::atomic<size_t> open_meta_blocks = 0;
};

BasicTable::Writer::Writer(const std::string& path, const Schema& schema,
                           const std::string& storage_hint, const std::string& sort_columns,
                           const std::string& comparator, const Options& options) {
  TableDefinition definition =
      define_table(schema, storage_hint, sort_columns, comparator, options);
  impl_ = std::make_shared<Impl>(create_table({path, options}, std::move(definition)), options);
}

BasicTable::Writer::Writer(const std::string& path, const Options& options)
    : impl_(std::make_shared<Impl>(load_table({path, options}), options)) {
  require_open(impl_->table());
  impl_->table().folder.sync_existence();
}

const Schema& BasicTable::Writer::schema() const { return impl_->table().definition.schema; }

const std::optional<SortInfo>& BasicTable::Writer::sort_info() const {
  return impl_->table().definition.sort;
}

TableInserter BasicTable::Writer::get_inserter(const std::string& name, bool finish_writer,
                                               bool check_type) {
  return impl_->start_inserter({.name = name, .check_type = check_type}, finish_writer);
}

TableInserter BasicTable::Writer::get_sorting_inserter(const std::string& name, bool finish_writer,
                                                       bool check_type) {
  return impl_->start_inserter({.name = name, .sorts = true, .check_type = check_type},
                               finish_writer);
}

CommitResult BasicTable::Writer::commit(std::string_view token) {
  return commit_token(impl_->table(), token);
}

MetaBlockWriter BasicTable::Writer::create_meta_block(const std::string& name) {
  const Table& table = impl_->table();
  refuse_closed(table, last_state(table));
  const uint32_t generation = current_generation(table, RecordKind::MetaBlock, name);
  if (const auto winner = find_winner(table, RecordKind::MetaBlock, name, generation)) {
    // Its writer may have died before it was sure to be in the table.
    commit_record(table, RecordKind::MetaBlock, *winner);
    throw_meta_block_exists(table, name);
  }
  ++impl_->open_meta_blocks;
  std::shared_ptr<void> while_open(nullptr, [impl = impl_](void*) { --impl->open_meta_blocks; });
  return start_meta_block(impl_, name, generation, std::move(while_open));
}

void BasicTable::Writer::finish() { impl_->finished = true; }

void BasicTable::Writer::close(const CloseOptions& how) {
  const bool was_finished = impl_->finished.exchange(true);
  try {
    arrange_and_close(impl_->table(), how, impl_->options());
  } catch (const Error&) {
    impl_->finished = was_finished;  // So that this writer can supply what was missing.
    throw;
  }
}

}  // namespace zebra
