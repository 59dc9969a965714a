#include "reader/scanner/key_sieve.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/key/cell_bytes.h"
#include "reader/keys/key_index.h"
#include "reader/scanner/cell_table.h"
#include "reader/where/combine.h"
#include "zebra/explain.h"

namespace zebra {
namespace {

// With fewer rows than the first for each candidate, all are read. With more than the second, each
// candidate is looked up in the index. In between, the keys of the rows are read and searched.
constexpr uint64_t kDenseRows = 4;
constexpr uint64_t kSparseRows = 1024;

void add_range(RowRange range, RowRanges& ranges) {
  if (range.size() == 0) return;
  if (!ranges.empty() && range.begin <= ranges.back().end) {
    ranges.back().end = range.end;
  } else {
    ranges.push_back(range);
  }
}

// The first of [begin, end) for which `holds` is false. It is likely to be near `begin`.
template <typename Holds>
size_t gallop(size_t begin, size_t end, const Holds& holds) {
  size_t step = 1;
  for (; step <= end - begin && holds(begin + step - 1); step *= 2) begin += step;
  for (end = std::min(end, begin + step - 1); begin < end;) {
    const size_t middle = begin + (end - begin) / 2;
    holds(middle) ? begin = middle + 1 : end = middle;
  }
  return begin;
}

// `column` is as a scan gives it, not in its stored form.
KeyValue key_value(const Type& type, const Column& column, size_t row) {
  KeyValue value{.is_null = column.is_null(row)};
  if (value.is_null) return value;
  if (is_text(type)) {
    append_cell_bytes(type, column, row, value.text);
  } else {
    value.ordinal = key_ordinal(type, ordinal_at(type, column, row));
  }
  return value;
}

// The keys of some stored rows that pass the sieve.
struct Candidates {
  // Where the nth of them is, counted in the table's order.
  size_t row(size_t nth) const { return reversed ? keys.num_rows - 1 - nth : nth; }

  KeyValues values(size_t nth) const {
    KeyValues key;
    for (size_t term = 0; term < keys.columns.size(); ++term) {
      const Type& type = table.key_columns[term].field.type;
      key.push_back(key_value(type, keys.columns[term], row(nth)));
    }
    return key;
  }

  // From the first to the last.
  RowRange span_in(const KeyIndex& index) const {
    return {index.find({values(0), false}), index.find({values(keys.num_rows - 1), true})};
  }

  RowRanges look_up(const KeyIndex& index) const {
    RowRanges found;
    for (size_t nth = 0; nth < keys.num_rows; ++nth) add_range(index.find_rows(values(nth)), found);
    return found;
  }

  // `stored` gives the keys of consecutive rows, from `first` on.
  RowRanges search(const BatchSource& stored, uint64_t first) const {
    RowRanges found;
    size_t nth = 0;
    while (const std::optional<Batch> batch = stored()) {
      const auto order = [&](size_t at) {
        return table.versioned_order->compare(*batch, at, keys, row(nth));
      };
      for (size_t end = 0; nth < keys.num_rows; ++nth) {
        const size_t begin = gallop(end, batch->num_rows, [&](size_t at) { return order(at) < 0; });
        end = gallop(begin, batch->num_rows, [&](size_t at) { return order(at) == 0; });
        add_range({first + begin, first + end}, found);
        if (end == batch->num_rows) break;  // The key may go on in the next batch.
      }
      first += batch->num_rows;
    }
    return found;
  }

  const CellTable& table;
  Batch keys;
  bool reversed;
};

class KeySieve {
 public:
  KeySieve(std::shared_ptr<const OpenUnion> source, RowQuery query, std::vector<Condition> sieve)
      : source_(std::move(source)),
        table_(cell_table(*source_)),
        explanation_(query.explanation),
        left_(query) {
    if (explanation_) left_.explanation = std::make_shared<Explanation>(*explanation_);
    query.columns = table_.key_columns;
    for (size_t i = 0; i < sieve.size(); ++i) {
      Condition& condition = query.tables[i].condition;
      condition = all_of({std::move(condition), std::move(sieve[i])});
    }
    candidates_ = stream_rows(source_, std::move(query));
  }

  // Rows are tallied as the sieve goes over them. Reading them again adds only to the bytes.
  ~KeySieve() {
    rows_ = nullptr;
    for (size_t i = 0; explanation_ && i < explanation_->tables.size(); ++i) {
      TableExplanation& account = explanation_->tables[i];
      const TableExplanation& again = left_.explanation->tables[i];
      account.pages_read += again.pages_read;
      account.bytes_read += again.bytes_read;
      for (const std::string& group : again.groups_read) {
        if (std::erase(account.groups_skipped, group) != 0) account.groups_read.push_back(group);
      }
    }
  }

  std::optional<Batch> next() {
    while (true) {
      if (std::optional<Batch> batch = rows_ ? rows_() : std::nullopt) return batch;
      rows_ = nullptr;
      std::optional<Batch> keys = candidates_();
      if (!keys) return std::nullopt;
      rows_ = stream_rows(source_, take_rows_of({table_, std::move(*keys), left_.reversed}));
    }
  }

 private:
  RowQuery take_rows_of(const Candidates& candidates) {
    RowQuery query{
        .columns = left_.columns, .reversed = left_.reversed, .explanation = left_.explanation};
    for (size_t i = 0; i < left_.tables.size(); ++i) {
      auto& [rows, condition] = left_.tables[i];
      const RowRange span = candidates.span_in(KeyIndex(*source_->tables[i]));
      query.tables.push_back({intersect(rows, find_in_span(candidates, i, span)), condition});
      rows = intersect(rows,
                       {left_.reversed ? RowRange{0, span.begin} : RowRange{span.end, UINT64_MAX}});
    }
    return query;
  }

  RowRanges find_in_span(const Candidates& candidates, size_t table, RowRange span) const {
    const uint64_t rows_each = span.size() / candidates.keys.num_rows;
    if (rows_each < kDenseRows) return {span};
    if (rows_each > kSparseRows) return candidates.look_up(KeyIndex(*source_->tables[table]));
    RowQuery keys{.columns = table_.key_columns,
                  .tables = std::vector<TableRows>(left_.tables.size()),
                  .explanation = left_.explanation};
    keys.tables[table].rows = {span};
    return candidates.search(stream_rows(source_, std::move(keys)), span.begin);
  }

  const std::shared_ptr<const OpenUnion> source_;
  const CellTable& table_;
  const std::shared_ptr<Explanation> explanation_;
  RowQuery left_;  // Without the rows that the scan has passed.
  BatchSource candidates_;
  BatchSource rows_;
};

}  // namespace

BatchSource sift_keys(std::shared_ptr<const OpenUnion> source, RowQuery query,
                      std::vector<Condition> sieve) {
  const auto keys =
      std::make_shared<KeySieve>(std::move(source), std::move(query), std::move(sieve));
  return [keys] { return keys->next(); };
}

}  // namespace zebra
