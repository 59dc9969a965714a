#include "reader/scanner/plan/plan_scan.h"

#include <fmt/core.h>

#include <algorithm>

#include "reader/keys/key_ranges.h"
#include "reader/scanner/plan/inclusion.h"
#include "reader/scanner/plan/key_seeks.h"
#include "reader/scanner/plan/plan_cells.h"
#include "reader/scanner/plan/row_condition.h"
#include "reader/where/combine.h"
#include "zebra/error.h"
#include "zebra/explain.h"

namespace zebra {
namespace {

using Kind = Predicate::Kind;

// What one of a key's stored rows must pass if they together pass `row`. Each term of an AND may be
// met by another of them, so only one is kept.
Predicate of_one_stored_row(const Predicate& row) {
  if (!row.is_junction()) return row.kind == Kind::Key ? Predicate() : row;
  std::vector<Predicate> terms(row.terms.size());
  std::ranges::transform(row.terms, terms.begin(), of_one_stored_row);
  if (row.kind == Kind::Any) return Predicate::any(std::move(terms));
  const auto weakness = [](const Predicate& term) {
    return term.always() ? 2 : term.mentions(Kind::NoCell) ? 1 : 0;
  };
  return terms.empty() ? row : std::ranges::min(terms, {}, weakness);
}

class Planner {
 public:
  Planner(const OpenUnion& source, const Scan& scan,
          const std::shared_ptr<Explanation>& explanation)
      : source_(source),
        scan_(scan),
        table_(cell_table(source)),
        facts_(study_scan(table_, scan)),
        planned_{.rows = plan_rows(source, scan, explanation)} {}

  PlannedScan plan() && {
    if (table_.versioned() && scan_.split && !keeps_keys_together(*scan_.split)) {
      throw InvalidArgument("cells need a split by key, as others part a key's versions");
    }
    if (facts_.limit != scan_.limit) note("PageFilter became a limit");
    const bool keys_are_chosen = choose_keys();
    const bool rows_are_chosen = table_.versioned() ? facts_.row.always() : choose_rows();
    planned_.cells = plan_cells(source_, scan_, facts_, keys_are_chosen && rows_are_chosen);
    if (!facts_.sees_everything) table_.versioned() ? sift_keys() : leave_out_empty_rows();
    note(fmt::format("cells come from {} of {} columns, fields and maps",
                     planned_.cells.sources.size(), table_.sources.size()));
    if (facts_.filter) {
      note(!planned_.cells.walk ? "the filter needs no walk over cells"
           : facts_.filter->traits().remembers_rows
               ? "the filter walks cells on one thread"
               : "the filter walks the cells of the rows left");
    }
    return std::move(planned_);
  }

 private:
  void note(std::string line) const {
    if (planned_.rows.explanation) planned_.rows.explanation->notes.push_back(std::move(line));
  }

  // Returns whether it leaves no other rows.
  bool demand(const Predicate& row) {
    if (row.always()) return true;
    RowConditions bound = bind_rows(row, source_, table_.sources);
    for (size_t i = 0; i < bound.tables.size(); ++i) {
      Condition& condition = planned_.rows.tables[i].condition;
      condition = all_of({std::move(condition), std::move(bound.tables[i])});
    }
    return bound.exact;
  }

  bool choose_keys() {
    const Predicate key =
        Predicate::all({facts_.key, facts_.row, facts_.returned}).only({Kind::Key});
    if (key.always()) return true;
    if (key_bytes_ascend(source_)) {
      const std::vector<RowRanges> found = seek_keys(source_, key);
      for (size_t i = 0; i < found.size(); ++i) {
        planned_.rows.tables[i].rows = intersect(planned_.rows.tables[i].rows, found[i]);
      }
      note("the filter's keys are found through the index");
      if (facts_.key.is_ranges_of(Kind::Key)) return true;
    }
    // Of keys that are equal but differ in bytes, the row shows only one.
    return (!table_.versioned() || table_.keys_are_bytes) && demand(facts_.key);
  }

  bool choose_rows() {
    if (facts_.row.mentions(Kind::SomeCell)) note("the filter's values are tested on pages");
    return demand(facts_.row);
  }

  Predicate in_time_range() const {
    if (!scan_.time_range) return {};
    const auto [from, to] = *scan_.time_range;
    return timestamp_in({{from, Int128{to} - 1}}, table_.versioned());
  }

  // Of a stored row that gives a cell which passes `cell`, the marker included.
  Predicate gives(const Predicate& cell) const {
    if (cell.always() && (planned_.cells.offers_marker || !table_.may_lack_cells)) return {};
    std::vector<Predicate> ways = {{Kind::SomeCell, {cell}}};
    if (planned_.cells.offers_marker) ways.push_back({Kind::NoCell, {Predicate()}});
    return Predicate::all({cell.only({Kind::Timestamp}), Predicate::any(std::move(ways))});
  }

  void leave_out_empty_rows() {
    if (facts_.returned.mentions(Kind::Value)) note("the filter's values are tested on pages");
    const bool exact = demand(Predicate::all({in_time_range(), gives(facts_.returned)}));
    planned_.rows_are_results = exact && !planned_.cells.walk;
    if (planned_.rows_are_results) planned_.rows.limit = facts_.limit;
  }

  // A version that is rejected still hides older ones, so a key is read whole or not at all. Only
  // stored rows that offer no cell can be left out alone.
  void sift_keys() {
    const CellPlan& cells = planned_.cells;
    const bool by_row = !cells.offers_marker && table_.keys_are_bytes;
    if (by_row) {
      demand(
          Predicate::all({in_time_range(), gives(cells.walk ? facts_.needed : facts_.returned)}));
    }
    const bool tests_versions =
        facts_.returned.mentions(Kind::Value) || facts_.returned.mentions(Kind::Timestamp);
    const Predicate some_row = of_one_stored_row(facts_.row);
    const Predicate sieve = tests_versions && (some_row.always() || some_row.mentions(Kind::NoCell))
                                ? gives(facts_.returned)
                                : some_row;
    if (sieve.always() && (by_row || !scan_.time_range)) return;
    planned_.sieve =
        bind_rows(Predicate::all({in_time_range(), sieve}), source_, table_.sources).tables;
    note("values and timestamps are tested on pages, and then the keys that pass are read whole");
  }

  const OpenUnion& source_;
  const Scan& scan_;
  const CellTable& table_;
  const FilterFacts facts_;
  PlannedScan planned_;
};

}  // namespace

PlannedScan plan_scan(const OpenUnion& source, const Scan& scan,
                      const std::shared_ptr<Explanation>& explanation) {
  return Planner(source, scan, explanation).plan();
}

}  // namespace zebra
