#include "reader/keys/row_fetcher.h"

#include <algorithm>
#include <array>

#include "format/base/ordinal.h"
#include "format/cache/cached_stripe.h"
#include "format/cache/prefetcher.h"
#include "format/column/stored_form.h"
#include "format/key/join_rows.h"
#include "format/nest/assemble.h"
#include "format/nest/window.h"
#include "format/scan/bound_columns.h"
#include "format/scan/unstored.h"

namespace zebra {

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
    if (stored.size() < Prefetcher::kMostReads) node.list_columns(stored);
  }
  for (const size_t column : stored) {
    if (table_.layout->column(column).per_row) first_columns_.push_back(column);
  }
  if (!stored.empty()) any_column_ = stored[0];
}

void RowFetcher::fetch(std::span<const RowRange> rows, Batch& out, size_t most_bytes) const {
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
    if (runs.size() > 1) load_scalars(runs);
    fetch_scalars(runs, out, most_bytes);
  }
  for (const size_t i : others_) {
    const StoredNode& node = nodes_[i];
    if (node.is_absent || (runs.empty() && node.type().is_nested())) {
      out.columns[i] = unstored_column(selectors_[i], source_table_, out.num_rows, [&](auto visit) {
        for (const auto [begin, end] : rows) visit(first_row_id_ + begin, first_row_id_ + end);
      });
    } else if (node.type().is_nested()) {
      out.columns[i] = fetch_nested(node, runs, most_bytes);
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
      runs.push_back({part,
                      stripe,
                      {row - starts[stripe],
                       std::min(row + rest.size(), starts[stripe + 1]) - starts[stripe]}});
      rest.begin += runs.back().rows.size();
    }
  }
  return runs;
}

// Takes the first runs, as far as they ascend in one stripe.
RowRanges RowFetcher::take_ascending(std::span<const Run>& runs) {
  const Run first = runs[0];
  RowRanges rows;
  for (; !runs.empty() && runs[0].part == first.part && runs[0].stripe == first.stripe &&
         (rows.empty() || rows.back().end <= runs[0].rows.begin);
       runs = runs.subspan(1)) {
    rows.push_back(runs[0].rows);
  }
  return rows;
}

void RowFetcher::load_scalars(std::span<const Run> runs) const {
  const CachedTable& parts = cached_table(table_);
  while (!runs.empty()) {
    const Run first = runs[0];
    const RowRanges rows = take_ascending(runs);
    if (rows.size() == 1) continue;
    for (const Scalar& scalar : scalars_) {
      const Cache::Pin pin(parts.cache());
      parts.part(first.part).chunk(scalar.column, first.stripe).load_pages(rows);
    }
  }
}

void RowFetcher::fetch_scalars(std::span<const Run> runs, Batch& out, size_t& bytes_left) const {
  struct Read {
    const CachedChunk* chunk;
    Column* out;
  };
  const CachedTable& parts = cached_table(table_);
  auto scalar = scalars_.begin();
  const Run* run = runs.data();
  while (scalar != scalars_.end()) {
    const Cache::Pin pin(parts.cache());
    std::array<Read, Prefetcher::kMostReads> reads;
    std::array<RowRange, Prefetcher::kMostReads> rows;
    Prefetcher prefetcher;
    size_t count = 0;
    for (; count < reads.size() && scalar != scalars_.end(); ++count) {
      const CachedChunk& chunk = parts.part(run->part).chunk(scalar->column, run->stripe);
      prefetcher.add(&chunk, run->rows.begin);
      reads[count] = {&chunk, &out.columns[scalar->position]};
      rows[count] = run->rows;
      if (++run != runs.data() + runs.size()) continue;
      run = runs.data();
      ++scalar;
    }
    prefetcher.run();
    // Those that ascend in one chunk are read at once.
    for (size_t begin = 0, end = 1; begin < count; ++end) {
      const auto [chunk, column] = reads[begin];
      if (end < count && reads[end].chunk == chunk && reads[end].out == column &&
          rows[end - 1].end <= rows[end].begin) {
        continue;
      }
      chunk->read(std::span(rows).subspan(begin, end - begin), *column, bytes_left);
      begin = end;
    }
  }
}

Column RowFetcher::fetch_nested(const StoredNode& node, std::span<const Run> runs,
                                size_t& bytes_left) const {
  const CachedTable& parts = cached_table(table_);
  std::vector<Column> pieces;
  while (!runs.empty()) {
    const Run first = runs[0];
    const RowRanges rows = take_ascending(runs);
    const Cache::Pin pin(parts.cache());
    CachedStripe stripe(parts.part(first.part), first.stripe, bytes_left);
    Window window(rows, stripe);
    pieces.push_back(assemble(node, stripe, window.first(), window.select()));
  }
  return join_columns(node.type(), std::move(pieces));
}

}  // namespace zebra
