#include "writer/close/sorted_parts.h"

#include "writer/insert/attempt_files.h"
#include "writer/sort/runs.h"

namespace zebra {
namespace {

constexpr size_t kPartsPerMerge = 8;

}  // namespace

SortedParts::SortedParts(const Table& table, Options options)
    : table_(table),
      options_(std::move(options)),
      order_(table.definition.schema, *table.definition.sort),
      layout_(layout_of(table.definition)) {}

Batch SortedParts::read_key(const Record& part, uint64_t row) const {
  ScanPlan plan{layout_};
  for (const RowOrder::Term& term : order_.terms())
    plan.columns.push_back(Selector::whole(term.field));
  const PartRows range{table_.folder.part_source(part), {{row, row + 1}}};
  const std::optional<Batch> key = PartScan(std::move(plan), range, {.threads = 1}).next();
  require(key.has_value(), "a part has fewer rows than its record says");
  // A copy, since the batch's buffers may have room for a whole page.
  return order_.of_keys().key_of(*key, 0);
}

Record SortedParts::merge(const std::vector<Record>& sources) const {
  const Schema& schema = table_.definition.schema;
  const SortBudget budget(schema, options_.memory_budget);
  const ScanPlan plan{layout_, bind_projection(std::nullopt, schema)};
  const Options share{.threads = 1, .memory_budget = budget.merge / kPartsPerMerge};

  std::vector<Run> runs;
  for (const Record& source : sources) {
    const auto next = [&, scan = std::shared_ptr<PartScan>()]() mutable {
      if (!scan) {
        scan = std::make_shared<PartScan>(plan, PartRows{table_.folder.part_source(source)}, share);
      }
      return scan->next();
    };
    runs.push_back({next, share.memory_budget});
  }

  AttemptFiles files(table_, RecordKind::Part);
  const auto part = files.start_part({.threads = options_.threads, .memory_budget = budget.output});
  merge_runs(table_, schema, std::move(runs), budget, options_.threads,
             [&](Batch batch) { part->append(ArrowBatch::trusted(schema, std::move(batch))); });
  Record merged{.name = sources[0].name, .attempt = files.attempt(), .sizes = part->finish()};
  merged.num_rows = part->num_rows();
  files.keep();
  return merged;
}

}  // namespace zebra
