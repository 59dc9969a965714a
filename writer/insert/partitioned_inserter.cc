#include <fmt/format.h>

#include "format/column/pick_rows.h"
#include "meta/protocol/records.h"
#include "writer/insert/attempt.h"
#include "writer/rows/conform.h"
#include "writer/rows/value_reader.h"
#include "zebra/multiple_outputs.h"

// Rivals compete in the first table alone. Each record there carries the tokens for the others, so
// that whoever closes the tables can finish for a winner that died.

namespace zebra {
namespace {

size_t output_of(Row row, const Partitioner& partitioner, size_t outputs) {
  const size_t output = partitioner(row);
  if (output < outputs) return output;
  throw InvalidArgument(fmt::format("the partitioner chose table {}, but they run from 0 to {}",
                                    output, outputs - 1));
}

Batch plain_batch(const Schema& schema, const ArrowBatch& rows) {
  Batch batch{.num_rows = rows.num_rows()};
  for (size_t i = 0; i < schema.fields.size(); ++i) {
    batch.columns.push_back(plain_column(rows, schema.fields[i].type, i, 0, batch.num_rows));
  }
  return batch;
}

}  // namespace

PartitionedInserter::PartitionedInserter(std::vector<TableInserter> outputs,
                                         Partitioner partitioner)
    : outputs_(std::move(outputs)), partitioner_(std::move(partitioner)) {
  if (!partitioner_) throw InvalidArgument("an inserter for several tables needs a partitioner");
}

void PartitionedInserter::insert(Row row) {
  check_row_length(outputs_[0].impl_->schema(), row);
  outputs_[output_of(row, partitioner_, outputs_.size())].insert(row);
}

void PartitionedInserter::insert(Batch batch) {
  const Schema& table = outputs_[0].impl_->schema();
  deal(plain_batch(table, ArrowBatch(table, std::move(batch))));
}

void PartitionedInserter::insert(const ArrowSchema& schema, ArrowArray* batch) {
  const Schema& table = outputs_[0].impl_->schema();
  deal(plain_batch(table, Conformer(table, false).conform(schema, batch)));
}

void PartitionedInserter::deal(const Batch& batch) {
  const Schema& schema = outputs_[0].impl_->schema();
  std::vector<std::vector<RowRef>> picks(outputs_.size());
  std::vector<Value> values(schema.fields.size());
  for (uint32_t row = 0; row < batch.num_rows; ++row) {
    ValueReader reader;
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = reader.at(schema.fields[i].type, batch.columns[i], row);
    }
    picks[output_of(values, partitioner_, outputs_.size())].push_back({0, row});
  }
  const Batch* source = &batch;
  std::vector<ArrowBatch> shares;
  for (size_t i = 0; i < outputs_.size(); ++i) {
    outputs_[i].impl_->check(shares.emplace_back(
        ArrowBatch::trusted(schema, pick_rows(schema, {&source, 1}, picks[i]))));
  }
  for (size_t i = 0; i < outputs_.size(); ++i) outputs_[i].impl_->append(shares[i]);
}

CommitResult PartitionedInserter::close() {
  const auto others = std::span(outputs_).subspan(1);
  std::vector<std::string> tokens;
  for (TableInserter& output : others) tokens.push_back(output.prepare());
  outputs_[0].impl_->finish().companions = std::move(tokens);
  const CommitResult result = outputs_[0].close();
  if (result == CommitResult::Committed) {
    for (TableInserter& output : others) output.close();
  }
  return result;
}

void PartitionedInserter::abort() {
  for (TableInserter& output : outputs_) output.abort();
}

}  // namespace zebra
