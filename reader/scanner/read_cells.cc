#include "reader/scanner/read_cells.h"

#include <algorithm>
#include <map>

#include "format/column/rows.h"
#include "reader/rows/batch_stream.h"
#include "reader/scanner/cell_stream.h"
#include "reader/scanner/kept_cells.h"
#include "reader/scanner/plan/predicate.h"

namespace zebra {
namespace {

// What becomes of the cells of one of the table's columns, in a stored row that is returned.
enum class Fate : uint8_t { Intact, Null, Mixed };

void allow_nulls(Field& field) {
  field.nullable = true;
  if (field.type.id == TypeId::Map) allow_nulls(field.type.children[0].type.children[1]);
  if (field.type.id == TypeId::Record) std::ranges::for_each(field.type.children, allow_nulls);
}

// By name. A column that gives no cells is left out.
std::map<std::string, Fate> fates_of(const PlannedScan& planned, const Scan& scan) {
  const CellPlan& plan = planned.cells;
  const Predicate selection = Predicate::selection(scan.cells);
  std::map<std::string, Fate> fates;
  size_t next = 0;
  for (const CellSource& source : plan.table->sources) {
    Fate fate = Fate::Mixed;
    if (next < plan.sources.size() && plan.sources[next].source == &source) {
      const bool is_whole =
          !plan.sources[next].qualifiers && !plan.columns[plan.first_source + next].keys;
      if (is_whole && !plan.walk && !plan.table->versioned()) fate = Fate::Intact;
      ++next;
    } else if ((source.path.size() == 1 && !source.is_map()) ||
               selection.for_source(source).never()) {
      fate = Fate::Null;  // A record or map that is selected still shows whether it is null.
    }
    Fate& known = fates.try_emplace(source.path[0], fate).first->second;
    if (known != fate) known = Fate::Mixed;
  }
  return fates;
}

struct Output {
  Selector selector;
  Fate fate = Fate::Intact;
  size_t position = 0;  // Among the columns that are read.
};

// Adds to the plan's columns what it does not read already.
void place_outputs(std::vector<Output>& outputs, CellPlan& plan) {
  std::map<std::vector<std::string>, size_t> whole;
  for (size_t i = 0; i < plan.columns.size(); ++i) {
    const Selector& column = plan.columns[i];
    if (column.kind == Selector::Kind::Stored && !column.keys) whole.emplace(column.path, i);
  }
  for (auto& [selector, fate, position] : outputs) {
    if (fate == Fate::Null) continue;
    const auto known = selector.keys ? whole.end() : whole.find(selector.path);
    const bool is_read = selector.kind == Selector::Kind::Stored && known != whole.end();
    position = is_read ? known->second : plan.columns.size();
    if (!is_read) plan.columns.push_back(selector);
  }
}

// Puts the cells of each batch back into their stored rows.
class CellRows {
 public:
  CellRows(const std::shared_ptr<const OpenUnion>& source, PlannedScan planned,
           std::vector<Output> outputs)
      : outputs_(std::move(outputs)) {
    place_outputs(outputs_, planned.cells);
    for (size_t i = 0; i < planned.cells.sources.size(); ++i) {
      sources_[planned.cells.sources[i].source->path].push_back(i);
    }
    stream_.emplace(source, std::move(planned));
  }

  std::optional<Batch> next() {
    if (!ahead_) read_ahead();
    if (!ahead_ && failure_) std::rethrow_exception(failure_);
    if (!ahead_) return std::nullopt;
    KeptCells kept(ahead_->batch(), sources_);
    for (; ahead_ && ahead_->batch().get() == &kept.batch(); read_ahead()) kept.add(*ahead_);

    const std::span<const RowRef> picks = kept.finish();
    Batch batch{.num_rows = picks.size()};
    const Batch* const stored = &kept.batch().stored();
    for (auto& [selector, fate, position] : outputs_) {
      const Type& type = selector.field.type;
      Column& column = batch.columns.emplace_back(
          fate == Fate::Null ? null_column(type, picks.size())
                             : pick_column(type, {&stored, 1}, position, picks));
      if (fate == Fate::Mixed) kept.hide_others(type, selector.path, column);
    }
    return batch;
  }

 private:
  void read_ahead() {
    ahead_ = nullptr;
    try {
      if (!failure_) ahead_ = stream_->next();
    } catch (...) {
      failure_ = std::current_exception();  // The rows before it come first.
    }
  }

  std::vector<Output> outputs_;
  SourcesByPath sources_;
  std::optional<CellStream> stream_;
  std::shared_ptr<CellBlock> ahead_;
  std::exception_ptr failure_;
};

}  // namespace

BatchStream read_cells(const std::shared_ptr<const OpenUnion>& source, const Scan& scan,
                       std::vector<Selector> columns,
                       const std::shared_ptr<Explanation>& explanation) {
  PlannedScan planned = plan_scan(*source, scan, explanation);
  const std::map<std::string, Fate> fates = fates_of(planned, scan);
  std::vector<Output> outputs;
  for (Selector& column : columns) {
    const auto fate =
        column.kind == Selector::Kind::Stored ? fates.find(column.path[0]) : fates.end();
    if (fate != fates.end()) allow_nulls(column.field);
    outputs.push_back({column, fate == fates.end() ? Fate::Intact : fate->second});
    if (outputs.back().fate == Fate::Null) column = {.field = std::move(column.field)};
  }
  Schema schema = schema_of(columns);
  schema.metadata = source->schema().metadata;

  if (planned.rows_are_results && std::ranges::count(outputs, Fate::Mixed, &Output::fate) == 0) {
    planned.rows.columns = std::move(columns);
    return make_stream(std::move(schema), stream_rows(source, std::move(planned.rows)),
                       planned.cells.limit);
  }
  const auto rows = std::make_shared<CellRows>(source, std::move(planned), std::move(outputs));
  return make_stream(std::move(schema), [rows] { return rows->next(); });
}

}  // namespace zebra
