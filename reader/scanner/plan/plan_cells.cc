#include "reader/scanner/plan/plan_cells.h"

#include <algorithm>
#include <climits>

#include "reader/keys/key_ranges.h"
#include "reader/scanner/plan/row_condition.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using Kind = Predicate::Kind;

void add_source(const CellSource& source, const Predicate& wanted, int versions, CellPlan& plan) {
  Selector& selector = plan.columns.emplace_back(selector_of(source));
  PlannedSource& planned = plan.sources.emplace_back(PlannedSource{&source, {}, versions});
  if (!source.is_map()) return;
  ByteRanges qualifiers = intersect(wanted.ranges_of(Kind::Qualifier), qualifiers_of(source));
  const ByteRanges keys = without_prefix(qualifiers, source.qualifier);
  if (is_all(keys)) return;
  if (is_map_with_text_keys(source.field->type)) {
    selector.keys = keys;
  } else {
    planned.qualifiers = std::move(qualifiers);
  }
}

// Whether choosing among the columns that are read does all that `cell` asks.
bool picks_only_columns(const Predicate& cell, const CellTable& table) {
  return cell.for_marker().is_ranges_of(Kind::Qualifier) &&
         std::ranges::all_of(table.sources, [&](const CellSource& source) {
           return cell.for_source(source).is_ranges_of(Kind::Qualifier);
         });
}

// A family that is open holds the others back from a seek, so those without cells are left out.
std::vector<WalkFamily> families_to_walk(const CellPlan& plan, const Scan& scan) {
  std::vector<WalkFamily> families = plan.table->families;
  std::erase_if(families, [&](const WalkFamily& family) {
    const auto family_of = [](const PlannedSource& each) -> auto& { return each.source->family; };
    return scan.cells.empty() &&
           !std::ranges::binary_search(plan.sources, family.name, {}, family_of);
  });
  if (plan.offers_marker) families.push_back({""});
  return families;
}

}  // namespace

FilterFacts study_scan(const CellTable& table, const Scan& scan) {
  if (scan.latest) {
    throw InvalidArgument("cells have their own versions, so a scan of them cannot ask for latest");
  }
  const CellWalk checked(scan, table.families);
  return study_filter(scan, table.versioned());
}

CellPlan plan_cells(const OpenUnion& source, const Scan& scan, const FilterFacts& facts,
                    bool rows_are_chosen) {
  const CellTable& table = cell_table(source);
  CellPlan plan{.table = table.shared_from_this(),
                .columns = table.key_columns,
                .offers_marker = table.may_lack_cells && !facts.returned.for_marker().never(),
                .reversed = scan.reversed,
                .limit = facts.limit,
                .batch = scan.batch.value_or(SIZE_MAX)};
  if (table.version_column) plan.columns.push_back(*table.version_column);
  plan.first_source = plan.columns.size();
  if (scan.time_range && !facts.sees_everything) {
    plan.oldest = scan.time_range->from;
    plan.newest = scan.time_range->to - 1;
  }

  // Only all of a row's columns can tell that it has no cell.
  const bool walks = !facts.complete || !rows_are_chosen ||
                     !picks_only_columns(facts.returned, table) ||
                     (plan.offers_marker && !facts.returned.always());
  const Predicate wanted = plan.offers_marker ? Predicate() : walks ? facts.needed : facts.returned;
  for (const CellSource& each : table.sources) {
    const Predicate left = wanted.for_source(each);
    const int versions = facts.sees_everything ? INT_MAX
                         : walks               ? each.versions
                                               : std::min(each.versions, scan.versions.value_or(1));
    if (!left.never()) add_source(each, left, versions, plan);
  }
  if (!walks) return plan;

  plan.walk = Scan{.reversed = scan.reversed,
                   .filter = facts.filter,
                   .cells = scan.cells,
                   .versions = scan.versions,
                   .time_range = scan.time_range};
  plan.families = families_to_walk(plan, scan);
  plan.keys_ascend = key_bytes_ascend(source);
  return plan;
}

}  // namespace zebra
