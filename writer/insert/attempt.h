#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "writer/insert/attempt_files.h"
#include "writer/insert/destination.h"
#include "writer/insert/process_mark.h"
#include "writer/rows/conform.h"
#include "writer/rows/key_check.h"
#include "writer/rows/row_buffer.h"
#include "writer/sort/sorter.h"
#include "zebra/inserter.h"

namespace zebra {

struct InserterSetup {
  std::string name;
  uint32_t generation = 0;
  bool sorts = false;  // Whether the rows of a sorted table may come in any order.
  bool check_type = true;
  std::function<void()> on_close;
};

// Rows pass through a RowBuffer, if they come singly, and a Sorter, if need be, to a PartWriter.
class TableInserter::Impl {
 public:
  Impl(std::shared_ptr<Destination> destination, InserterSetup setup);

  const ProcessMark& process() const { return process_; }
  const Destination& destination() const { return *destination_; }
  const Schema& schema() const { return destination_->table().definition.schema; }
  Conformer& conformer() { return conformer_; }

  void insert(Row row);

  // Inserting a batch takes two steps, of which only the first can refuse it.
  void check(const ArrowBatch& batch);
  void append(const ArrowBatch& batch);

  // Makes the files durable. The record may be added to until it is first used.
  Record& finish();

  std::string prepare();
  CommitResult close();
  void abort();

 private:
  enum class Phase : uint8_t { Open, Finished, Closed, Failed, Aborted };

  void require_open() const;
  template <typename Step>
  void failing_for_good(Step step);
  void flush_rows();
  CommitResult commit();
  void stop_writing(Phase phase);

  const ProcessMark process_;
  const std::shared_ptr<Destination> destination_;
  const InserterSetup setup_;
  AttemptFiles files_;
  Record record_;
  Phase phase_ = Phase::Open;
  CommitResult result_ = CommitResult::Superseded;
  RowBuffer rows_;
  Conformer conformer_;
  std::optional<KeyCheck> keys_;
  std::optional<Sorter> sorter_;
  std::unique_ptr<PartWriter> part_;
};

}  // namespace zebra
