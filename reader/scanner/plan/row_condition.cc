#include "reader/scanner/plan/row_condition.h"

#include <algorithm>

#include "format/scan/bound_columns.h"
#include "reader/scanner/plan/value_condition.h"
#include "reader/where/combine.h"

namespace zebra {
namespace {

using Kind = Predicate::Kind;

// Whether there is a value or, if not `present`, none.
Condition presence_of(const StoredNode& node, bool present) {
  const std::optional<size_t> column = node.column_of_nulls();
  if (node.is_absent || !column) return constant(present != node.is_absent);
  return {ColumnTest{*column, IsNull{.negated = present}}};
}

bool is_constant(const Condition& condition, bool passes) {
  const auto* all = std::get_if<AllOf>(&condition.node);
  const auto* any = std::get_if<AnyOf>(&condition.node);
  return passes ? all != nullptr && all->terms.empty() : any != nullptr && any->terms.empty();
}

class TableBinder {
 public:
  TableBinder(const OpenUnion& source, const PartLayout& layout,
              std::span<const CellSource> sources, ValueConditions& values, bool& exact)
      : source_(source), layout_(layout), sources_(sources), values_(values), exact_(exact) {}

  Condition of_row(const Predicate& predicate) {
    return junction(predicate, [&](const Predicate& test) {
      if (test.kind == Kind::Key) return of_key(test);
      if (test.kind != Kind::Timestamp) return of_cells(test.terms[0], test.kind == Kind::SomeCell);
      return in_ranges(stored_column(source_.sort()->version_column), test.timestamps);
    });
  }

 private:
  template <typename Bind>
  static Condition junction(const Predicate& predicate, const Bind& bind_test) {
    if (!predicate.is_junction()) return bind_test(predicate);
    std::vector<Condition> terms;
    terms.reserve(predicate.terms.size());
    for (const Predicate& term : predicate.terms) terms.push_back(junction(term, bind_test));
    return (predicate.kind == Kind::All ? all_of : any_of)(std::move(terms));
  }

  Condition unknown() {
    exact_ = false;
    return constant(true);
  }

  size_t stored_column(const std::string& name) const {
    return layout_.values_of(layout_.schema().index_of(name));
  }

  Condition of_value(const std::shared_ptr<const ByteTest>& test, size_t column) {
    const Type& type = layout_.column(column).field->type;
    if (type.id == TypeId::Null) return constant(false);
    exact_ = exact_ && is_exact_on(*test, type);
    return values_.of(test, type, column);
  }

  // A null key shows as no bytes.
  Condition of_key(const Predicate& test) {
    const std::optional<SortInfo>& sort = source_.sort();
    if (!sort || sort->columns.size() != 1) return unknown();
    const size_t column = stored_column(sort->columns[0].name);
    std::vector<Condition> terms;
    terms.push_back(of_value(test.bytes, column));
    const Predicate null_passes = test.for_bytes("");
    if (!null_passes.never()) terms.push_back({ColumnTest{column, IsNull{}}});
    exact_ = exact_ && null_passes.is_junction();
    return any_of(std::move(terms));
  }

  // Whether some cell passes or, if not `some`, none does.
  Condition of_cells(const Predicate& cell, bool some) {
    std::vector<std::pair<const CellSource*, Predicate>> candidates;
    std::vector<Selector> selectors;
    for (const CellSource& source : sources_) {
      Predicate left = cell.for_source(source);
      if (left.never()) continue;
      candidates.emplace_back(&source, std::move(left));
      selectors.push_back(selector_of(source));
    }
    const std::vector<StoredNode> nodes = bind_columns(selectors, layout_);
    std::vector<Condition> terms;
    for (size_t i = 0; i < nodes.size(); ++i) {
      const auto& [source, left] = candidates[i];
      if (nodes[i].is_absent) continue;
      terms.push_back(source->is_map() ? of_map(left, *source, nodes[i], some)
                      : some           ? of_cell(left, nodes[i], {})
                                       : presence_of(nodes[i], false));
    }
    return (some ? any_of : all_of)(std::move(terms));
  }

  // `bare_keys` is the stored column of the qualifiers, if there is one.
  Condition of_cell(const Predicate& cell, const StoredNode& value,
                    std::optional<size_t> bare_keys) {
    std::vector<Condition> terms;
    terms.push_back(junction(cell, [&](const Predicate& test) {
      if (test.kind == Kind::Qualifier && bare_keys) return of_value(test.bytes, *bare_keys);
      const bool is_stored = test.kind == Kind::Value && !value.type().is_nested();
      return is_stored ? of_value(test.bytes, *value.column) : unknown();
    }));
    if (!std::holds_alternative<ColumnTest>(terms[0].node) || cell.kind != Kind::Value) {
      terms.push_back(presence_of(value, true));
    }
    return all_of(std::move(terms));
  }

  Condition of_map(const Predicate& cell, const CellSource& source, StoredNode map, bool some) {
    const ByteRanges qualifiers = intersect(cell.ranges_of(Kind::Qualifier), qualifiers_of(source));
    const ByteRanges keys = without_prefix(qualifiers, source.qualifier);
    if (!is_all(keys) && !is_map_with_text_keys(map.type())) return unknown();
    // Of entries with one key only the last is a cell.
    if (cell.mentions(Kind::Value)) exact_ = false;

    const Predicate rest = cell.is_ranges_of(Kind::Qualifier) ? Predicate() : cell;
    if (!some && !rest.always()) return unknown();
    const bool are_bare = source.qualifier.empty() && is_map_with_text_keys(map.type());
    if (!is_all(keys)) map.keep_keys(keys);
    std::vector<Condition> shares;
    for (const StoredNode& share : map.shares.empty() ? std::span(&map, 1) : map.shares) {
      if (share.is_absent) continue;
      const size_t key_column = *share.map_keys().column;
      std::vector<Condition> terms;
      if (share.key_test) terms.push_back({*share.key_test});
      terms.push_back(
          of_cell(rest, share.map_values(), are_bare ? std::optional(key_column) : std::nullopt));
      Condition item = all_of(std::move(terms));
      if (is_constant(item, false)) continue;
      AnyItem test{.ends = *share.column, .negated = !some};
      if (!is_constant(item, true)) test.terms.push_back(std::move(item));
      shares.push_back({std::move(test)});
    }
    return (some ? any_of : all_of)(std::move(shares));
  }

  const OpenUnion& source_;
  const PartLayout& layout_;
  std::span<const CellSource> sources_;
  ValueConditions& values_;
  bool& exact_;
};

}  // namespace

RowConditions bind_rows(const Predicate& predicate, const OpenUnion& source,
                        std::span<const CellSource> sources) {
  RowConditions bound;
  ValueConditions values;
  for (const auto& table : source.tables) {
    TableBinder binder(source, *table->layout, sources, values, bound.exact);
    bound.tables.push_back(binder.of_row(predicate));
  }
  return bound;
}

Selector selector_of(const CellSource& source) {
  return {Selector::Kind::Stored, {source.field->name, source.field->type}, source.path};
}

}  // namespace zebra
