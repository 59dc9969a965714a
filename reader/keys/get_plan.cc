#include "reader/keys/get_plan.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/key/join_rows.h"
#include "format/key/row_key.h"
#include "reader/keys/key_index.h"
#include "reader/keys/union_fetcher.h"
#include "reader/keys/union_keys.h"
#include "reader/latest/latest.h"
#include "reader/latest/versions.h"
#include "reader/union/working_columns.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

constexpr size_t kKeysInTask = 256;

struct Found {
  size_t table;
  RowRange rows;
};

// `next` is null unless it is to fetch the rows right away.
std::vector<Found> find(const OpenUnion& source, const Key& key, const UnionFetcher* next) {
  std::vector<Found> found;
  const auto find_values = [&](const KeyValues& values) {
    for (size_t table = 0; table < source.tables.size(); ++table) {
      const auto columns = next ? next->table(table).first_columns() : std::span<const size_t>();
      const RowRange rows = KeyIndex(*source.tables[table]).find_rows(values, columns);
      if (rows.size() != 0) found.push_back({table, rows});
    }
  };
  if (!key.is_bytes()) {
    find_values(key_order(source).bind(key.values()));
  } else if (source.sort()) {
    const KeyOrder& order = key_order(source);
    const std::optional<KeyValues> values = decode_row_key(order, key.bytes());
    if (values) find_values(*values);
    // No bytes are the key of a null, and also of an empty text.
    if (values && key.bytes().empty() && is_text(order.terms()[0].field.type)) {
      find_values({KeyValue()});
    }
  } else if (const UInt128 id = place_among_row_ids(key.bytes(), false);
             id < source.num_rows() && id != place_among_row_ids(key.bytes(), true)) {
    const size_t table = start_holding(source.first_row_ids, static_cast<uint64_t>(id));
    const uint64_t row = static_cast<uint64_t>(id) - source.first_row_ids[table];
    found.push_back({table, {row, row + 1}});
  }
  return found;
}

// Puts together rows that lie in several places, or stand for one.
class Combiner {
 public:
  Combiner(const OpenUnion& source, WorkingColumns columns, bool latest)
      : columns_(with_keys(source, std::move(columns))),
        fetcher_(source, columns_.selectors()),
        schema_(columns_.schema()),
        order_(schema_, *source.sort()) {
    if (latest)
      versions_.emplace(LatestPlan{
          .schema = schema_, .sort = *source.sort(), .num_returned = columns_.num_asked()});
  }

  Batch get(const std::vector<Found>& found) const {
    std::vector<Batch> batches(found.size());
    std::vector<const Batch*> sources;
    std::vector<RowRef> picks;
    for (uint32_t i = 0; i < found.size(); ++i) {
      fetcher_.table(found[i].table).fetch({&found[i].rows, 1}, batches[i]);
      sources.push_back(&batches[i]);
      for (uint32_t row = 0; row < batches[i].num_rows; ++row) picks.push_back({i, row});
    }
    if (found.size() > 1) {
      std::ranges::stable_sort(picks, [&](RowRef a, RowRef b) {
        return order_.compare(batches[a.batch], a.row, batches[b.batch], b.row) < 0;
      });
    }
    Batch rows = found.size() > 1 ? pick_rows(schema_, sources, picks) : std::move(batches[0]);
    if (versions_) return versions_->combine(rows);
    rows.columns.resize(columns_.num_asked());
    return rows;
  }

 private:
  static WorkingColumns with_keys(const OpenUnion& source, WorkingColumns columns) {
    columns.need_key_and_version(source.schema(), *source.sort());
    return columns;
  }

  WorkingColumns columns_;
  UnionFetcher fetcher_;
  Schema schema_;
  RowOrder order_;
  std::optional<Versions> versions_;
};

}  // namespace

struct GetPlan::Impl {
  void fetch(const std::vector<Found>& found, Batch& out) const {
    if (found.empty()) return fetcher.table(0).fetch({}, out);
    if (found.size() == 1 && !latest) {
      return fetcher.table(found[0].table).fetch({&found[0].rows, 1}, out);
    }
    const auto make = [&] {
      return std::make_shared<Combiner>(source, WorkingColumns(columns), latest);
    };
    out = combiner.get(make).get(found);
  }

  const OpenUnion& source;
  std::vector<Selector> columns;
  bool latest;
  UnionFetcher fetcher{source, columns};
  Once<Combiner> combiner;
};

GetPlan::GetPlan(const OpenUnion& source, std::vector<Selector> columns, bool latest)
    : impl_(new Impl{source, std::move(columns), latest}) {
  if (latest) require_versions(source);
}

GetPlan::~GetPlan() = default;

const Schema& GetPlan::schema() const { return impl_->fetcher.schema(); }

void GetPlan::get(const Key& key, Batch& out) const {
  impl_->fetch(find(impl_->source, key, &impl_->fetcher), out);
}

KeyedRows GetPlan::get_many(std::span<const Key> keys) const {
  const OpenUnion& source = impl_->source;
  std::vector<std::vector<Found>> found(keys.size());
  const auto for_each_key = [&](const auto& visit) {
    parallel_for(ceil_div(keys.size(), kKeysInTask), source.options.threads, [&](size_t task) {
      for (size_t i = task * kKeysInTask; i < std::min(keys.size(), (task + 1) * kKeysInTask); ++i)
        visit(i);
    });
  };
  for_each_key([&](size_t i) { found[i] = find(source, keys[i], nullptr); });

  KeyedRows result = {.starts = {0}};
  if (!keys.empty() && (impl_->latest || std::ranges::any_of(found, [](const auto& places) {
                          return places.size() > 1;
                        }))) {
    std::vector<Batch> batches(keys.size());
    for_each_key([&](size_t i) { impl_->fetch(found[i], batches[i]); });
    for (const Batch& batch : batches)
      result.starts.push_back(result.starts.back() + batch.num_rows);
    result.rows = join_batches(schema(), std::move(batches));
    return result;
  }
  std::vector<RowRange> ids;
  for (const std::vector<Found>& places : found) {
    result.starts.push_back(result.starts.back());
    if (places.empty()) continue;
    const auto& [table, rows] = places[0];
    ids.push_back(
        {source.first_row_ids[table] + rows.begin, source.first_row_ids[table] + rows.end});
    result.starts.back() += rows.size();
  }
  result.rows = impl_->fetcher.fetch(ids);
  return result;
}

}  // namespace zebra
