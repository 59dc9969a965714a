#include "reader/where/batch_filter.h"

#include <algorithm>

#include "format/column/pick_rows.h"
#include "format/column/stored_form.h"
#include "format/nest/filter_rows.h"
#include "format/nest/shred.h"
#include "format/predicate/plan_condition.h"
#include "reader/where/where.h"
#include "zebra/error.h"

namespace zebra {
namespace {

class ColumnsInMemory final : public StoredSource {
 public:
  ColumnsInMemory(const PartLayout& layout, std::vector<Column> columns)
      : layout_(layout), columns_(std::move(columns)) {}

  const PartLayout& layout() const override { return layout_; }
  bool may_have_nulls(size_t column) override { return columns_[column].null_count != 0; }

  Column read(size_t column, size_t first, const Selection& wanted) override {
    std::vector<RowRef> picks;
    picks.reserve(wanted.count);
    for_each_run(wanted, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) picks.push_back({0, static_cast<uint32_t>(first + i)});
    });
    const Type& type = layout_.column(column).field->type;
    const Column* source = &columns_[column];
    Column values = pick_column(type, {&source, 1}, picks);
    if (values.null_count != values.length) to_stored_form(type, values);
    return values;
  }

  void fail(size_t, std::string_view problem) override {
    throw InvalidArgument(std::string(problem));
  }

 private:
  const PartLayout& layout_;
  std::vector<Column> columns_;
};

}  // namespace

BatchFilter::BatchFilter(std::string_view where, const Schema& schema)
    : layout_(std::make_shared<const PartLayout>(schema)),
      condition_(bind_where(where, {schema, *layout_})) {
  list_columns(condition_, columns_);
  for (size_t& column : columns_) column = layout_->column(column).top;
  std::ranges::sort(columns_);
  columns_.erase(std::ranges::unique(columns_).begin(), columns_.end());
}

Buffer BatchFilter::test(Batch values) const {
  Buffer passed = make_bits(values.num_rows, false);
  if (values.num_rows == 0) return passed;
  std::vector<Column> stored(layout_->num_columns());
  for (size_t i = 0; i < columns_.size(); ++i) {
    shred(layout_->node(columns_[i]), std::move(values.columns[i]), stored);
  }
  ColumnsInMemory source(*layout_, std::move(stored));
  Window rows({{0, values.num_rows}}, values.num_rows);
  filter_rows(condition_, source, rows);
  copy_bits(rows.mask(), 0, passed.data(), 0, values.num_rows);
  return passed;
}

}  // namespace zebra
