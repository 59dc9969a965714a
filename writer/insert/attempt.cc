#include "writer/insert/attempt.h"

#include <fmt/format.h>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {

TableInserter::Impl::Impl(std::shared_ptr<Destination> destination, InserterSetup setup)
    : destination_(std::move(destination)),
      setup_(std::move(setup)),
      files_(destination_->table(), RecordKind::Part),
      record_{setup_.name, setup_.generation, files_.attempt()},
      rows_(schema(), !setup_.check_type),
      conformer_(schema(), !setup_.check_type) {
  const Table& table = destination_->table();
  Options options = destination_->options();
  if (table.definition.sort) keys_.emplace(schema(), *table.definition.sort, !setup_.sorts);
  if (table.definition.sort && setup_.sorts) {
    const SortBudget budget(schema(), options.memory_budget);
    sorter_.emplace(table, budget, options.threads);
    options.memory_budget = budget.output;
  }
  part_ = files_.start_part(options);
}

void TableInserter::Impl::require_open() const {
  process_.require_same_process("inserter");
  if (phase_ == Phase::Open) return;
  const char* why = phase_ == Phase::Failed    ? "failed earlier, and its rows are lost"
                    : phase_ == Phase::Aborted ? "was aborted"
                                               : "takes no more rows";
  throw InvalidState(fmt::format("the inserter {} {}", quoted_for_message(setup_.name), why));
}

template <typename Step>
void TableInserter::Impl::failing_for_good(Step step) {
  try {
    step();
  } catch (...) {
    stop_writing(Phase::Failed);
    throw;
  }
}

void TableInserter::Impl::insert(Row row) {
  require_open();
  try {
    rows_.stage(row);
    if (keys_) keys_->check(rows_.rows(), rows_.rows().num_rows);
  } catch (...) {
    rows_.take_back();
    throw;
  }
  rows_.keep();
  if (rows_.is_full()) flush_rows();
}

void TableInserter::Impl::flush_rows() {
  if (rows_.rows().num_rows == 0) return;
  failing_for_good([&] { append(ArrowBatch::trusted(schema(), rows_.take())); });
}

void TableInserter::Impl::check(const ArrowBatch& batch) {
  require_open();
  flush_rows();
  if (keys_) keys_->check(batch);
}

void TableInserter::Impl::append(const ArrowBatch& batch) {
  if (batch.num_rows() == 0) return;
  failing_for_good([&] {
    if (keys_) keys_->advance(batch);
    sorter_ ? sorter_->append(batch) : part_->append(batch);
  });
}

Record& TableInserter::Impl::finish() {
  if (!process_.forked() && (phase_ == Phase::Finished || phase_ == Phase::Closed)) return record_;
  require_open();
  flush_rows();
  failing_for_good([&] {
    if (sorter_)
      sorter_->finish(
          [&](Batch batch) { part_->append(ArrowBatch::trusted(schema(), std::move(batch))); });
    record_.sizes = part_->finish();
    record_.num_rows = part_->num_rows();
  });
  stop_writing(Phase::Finished);
  return record_;
}

std::string TableInserter::Impl::prepare() {
  std::string token = destination_->token(finish());
  files_.keep();
  return token;
}

CommitResult TableInserter::Impl::close() {
  process_.require_same_process("inserter");
  if (phase_ == Phase::Closed) return result_;
  try {
    result_ = commit();
  } catch (const TableClosed&) {
    files_.remove();
    throw;
  }
  phase_ = Phase::Closed;
  if (result_ == CommitResult::Superseded) files_.remove();
  if (setup_.on_close) setup_.on_close();
  return result_;
}

CommitResult TableInserter::Impl::commit() {
  try {
    finish();
  } catch (const Corruption&) {
    if (const auto verdict = destination_->verdict_if_closed(record_)) return *verdict;
    throw;
  }
  files_.keep();
  return destination_->commit(RecordKind::Part, record_);
}

void TableInserter::Impl::abort() {
  process_.require_same_process("inserter");
  if (phase_ != Phase::Closed) stop_writing(Phase::Aborted);
}

void TableInserter::Impl::stop_writing(Phase phase) {
  phase_ = phase;
  sorter_.reset();
  part_.reset();
  if (phase != Phase::Finished) files_.remove_unless_kept();
}

}  // namespace zebra
