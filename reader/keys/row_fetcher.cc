#include "reader/keys/row_fetcher.h"

#include <algorithm>
#include <array>

#include "format/base/ordinal.h"
#include "format/cache/prefetcher.h"
#include "format/column/rows.h"
#include "format/column/stored_form.h"
#include "format/key/join_rows.h"
#include "format/nest/assemble.h"
#include "format/nest/window.h"
#include "format/scan/bound_columns.h"

namespace zebra {
namespace {

class CachedStripe final : public StoredSource {
 public:
  CachedStripe(const CachedPart& part, size_t index) : part_(part), index_(index) {}

  const PartLayout& layout() const override { return part_.layout(); }

  bool may_have_nulls(size_t column) override {
    return part_.directory(column)[index_].null_count != 0;
  }

  Column read(size_t column, size_t first, const Selection& wanted) override {
    const CachedChunk& chunk = part_.chunk(column, index_);
    Column values;
    if (is_text(layout().column(column).field->type)) values.offsets.push(uint32_t{0});
    for_each_run(wanted,
                 [&](size_t begin, size_t end) { chunk.read(first + begin, end - begin, values); });
    return values;
  }

  void fail(size_t column, std::string_view problem) override {
    part_.chunk(column, index_).fail(problem);
  }

 private:
  const CachedPart& part_;
  size_t index_;
};

}  // namespace

RowFetcher::RowFetcher(const OpenUnion& source, size_t table, std::span<const Selector> columns)
    : table_(*source.tables[table]),
      first_row_id_(source.first_row_ids[table]),
      source_table_(source.source_table(table)),
      selectors_(columns),
      nodes_(bind_columns(columns, *table_.layout)) {
  std::vector<size_t> stored;
  for (size_t i = 0; i < nodes_.size(); ++i) {
    const StoredNode& node = nodes_[i];
    const TypeId id = node.type().id;
    const bool is_scalar = !node.is_absent && !node.type().is_nested();
    if (is_scalar) scalars_.push_back({i, *node.column});
    if (!is_scalar || id == TypeId::Bool || id == TypeId::FixedBytes) others_.push_back(i);
    has_offsets_.push_back(is_text(node.type()));
    if (stored.empty()) node.list_columns(stored);
  }
  if (!stored.empty()) any_column_ = stored[0];
}

void RowFetcher::fetch(std::span<const RowRange> rows, Batch& out) const {
  out.num_rows = 0;
  for (const RowRange& range : rows) out.num_rows += range.size();
  out.columns.resize(nodes_.size());
  for (const Scalar& scalar : scalars_) {
    Column& column = out.columns[scalar.position];
    column.length = column.null_count = 0;
    column.values.resize(0);
    if (has_offsets_[scalar.position] == 0) continue;
    column.offsets.resize(0);
    column.offsets.push(uint32_t{0});
  }
  std::vector<Run> runs;
  if (any_column_ && out.num_rows != 0) {
    runs = find_runs(rows);
    fetch_scalars(runs, out);
  }
  for (const size_t i : others_) {
    const StoredNode& node = nodes_[i];
    if (node.is_absent || (runs.empty() && node.type().is_nested())) {
      out.columns[i] = make_unstored(selectors_[i], rows, out.num_rows);
    } else if (node.type().is_nested()) {
      out.columns[i] = fetch_nested(node, runs);
    } else {
      from_stored_form(node.type(), out.columns[i]);
    }
  }
}

std::vector<RowFetcher::Run> RowFetcher::find_runs(std::span<const RowRange> rows) const {
  const CachedTable& parts = cached_table(table_);
  std::vector<Run> runs;
  runs.reserve(rows.size());
  for (RowRange rest : rows) {
    while (rest.size() != 0) {
      const Cache::Pin pin(parts.cache());
      const size_t part = parts.part_holding(rest.begin);
      const std::vector<uint64_t>& starts = parts.part(part).stripe_starts(*any_column_);
      const uint64_t row = rest.begin - parts.first_row(part);
      const size_t stripe = start_holding(starts, row);
      runs.push_back(
          {part, stripe, row - starts[stripe], std::min(rest.size(), starts[stripe + 1] - row)});
      rest.begin += runs.back().count;
    }
  }
  return runs;
}

void RowFetcher::fetch_scalars(std::span<const Run> runs, Batch& out) const {
  struct Read {
    const CachedChunk* chunk;
    const Run* run;
    Column* out;
  };
  const CachedTable& parts = cached_table(table_);
  auto scalar = scalars_.begin();
  const Run* run = runs.data();
  while (scalar != scalars_.end()) {
    const Cache::Pin pin(parts.cache());
    std::array<Read, Prefetcher::kMostReads> reads;
    Prefetcher prefetcher;
    size_t count = 0;
    for (; count < reads.size() && scalar != scalars_.end(); ++count) {
      const CachedChunk& chunk = parts.part(run->part).chunk(scalar->column, run->stripe);
      prefetcher.add(chunk, run->first);
      reads[count] = {&chunk, run, &out.columns[scalar->position]};
      if (++run != runs.data() + runs.size()) continue;
      run = runs.data();
      ++scalar;
    }
    prefetcher.run();
    for (const Read& read : std::span(reads).first(count)) {
      read.chunk->read(read.run->first, read.run->count, *read.out);
    }
  }
}

Column RowFetcher::fetch_nested(const StoredNode& node, std::span<const Run> runs) const {
  const CachedTable& parts = cached_table(table_);
  std::vector<Column> pieces;
  while (!runs.empty()) {
    const Run first = runs[0];
    RowRanges rows;
    for (; !runs.empty() && runs[0].part == first.part && runs[0].stripe == first.stripe &&
           (rows.empty() || rows.back().end <= runs[0].first);
         runs = runs.subspan(1)) {
      rows.push_back({runs[0].first, runs[0].first + runs[0].count});
    }
    const Cache::Pin pin(parts.cache());
    CachedStripe stripe(parts.part(first.part), first.stripe);
    Window window(rows);
    pieces.push_back(assemble(node, stripe, window.first(), window.select()));
  }
  return join_columns(node.type(), std::move(pieces));
}

Column RowFetcher::make_unstored(const Selector& selector, std::span<const RowRange> rows,
                                 size_t count) const {
  Column column = {.length = count, .values = Buffer(0)};
  if (selector.kind == Selector::Kind::RowId) {
    for (const RowRange& range : rows) {
      for (uint64_t row = range.begin; row < range.end; ++row)
        column.values.push(first_row_id_ + row);
    }
  } else if (selector.kind == Selector::Kind::SourceTable && source_table_) {
    for (size_t row = 0; row < count; ++row) column.values.push(*source_table_);
  } else {
    column = null_column(selector.field.type, count);
  }
  return column;
}

}  // namespace zebra
