#include "zebra/lookup.h"

#include "reader/keys/get_plan.h"
#include "reader/rows/read.h"

namespace zebra {
namespace {

const GetPlan& whole_rows(const OpenUnion& source) {
  return source.whole_rows.get(
      [&] { return std::make_shared<GetPlan>(source, bind_projection({}, source.schema())); });
}

struct PlanWithSource {
  std::shared_ptr<const OpenUnion> source;
  GetPlan plan;
};

}  // namespace

const Schema& Lookup::schema() const { return plan_->schema(); }

Batch Lookup::get(const Key& key) const {
  Batch rows;
  plan_->get(key, rows);
  return rows;
}

void Lookup::get(const Key& key, Batch& rows) const { plan_->get(key, rows); }

KeyedRows Lookup::get_many(std::span<const Key> keys) const { return plan_->get_many(keys); }

Lookup BasicTable::Reader::lookup(const Get& get) const {
  if (!get.columns && !get.latest && !get.row_id) return Lookup({source_, &whole_rows(*source_)});
  std::vector<Selector> columns =
      output_columns(*source_, {.columns = get.columns, .row_id = get.row_id});
  const std::shared_ptr<const PlanWithSource> held(
      new PlanWithSource{source_, GetPlan(*source_, std::move(columns), get.latest)});
  return Lookup({held, &held->plan});
}

Batch BasicTable::Reader::get(const Key& key) const {
  Batch rows;
  whole_rows(*source_).get(key, rows);
  return rows;
}

}  // namespace zebra
