#pragma once

#include <compare>
#include <string_view>

#include "zebra/filter.h"

namespace zebra {

// Takes cells and hints alike.
template <typename A, typename B>
std::strong_ordering compare_places(const A& a, const B& b) {
  using View = std::string_view;
  if (const auto order = View(a.row) <=> View(b.row); std::is_neq(order)) return order;
  if (const auto order = View(a.family) <=> View(b.family); std::is_neq(order)) return order;
  if (const auto order = View(a.qualifier) <=> View(b.qualifier); std::is_neq(order)) return order;
  return b.timestamp <=> a.timestamp;
}

// A reversed scan flips the whole order here, as HBase does, although the cells of a row ascend.
// So it follows no hint within a row.
template <typename A, typename B>
bool is_ahead(const A& place, const B& of, bool reversed) {
  const std::strong_ordering order = compare_places(place, of);
  return reversed ? std::is_lt(order) : std::is_gt(order);
}

inline bool hint_row(std::string_view row, SeekHint& to) {
  to.row = row;
  to.family.clear();
  to.qualifier.clear();
  to.timestamp = INT64_MAX;
  return true;
}

inline bool hint_column(const Cell& beside, std::string_view qualifier, SeekHint& to) {
  to.row = beside.row;
  to.family = beside.family;
  to.qualifier = qualifier;
  to.timestamp = INT64_MAX;
  return true;
}

// The cells of a column or a family tend to share one copy of its name.
inline bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() &&
         (a.data() == b.data() || a.empty() || (a.back() == b.back() && a == b));
}

inline bool is_in_column(const Cell& cell, std::string_view family, std::string_view qualifier) {
  return same_name(cell.qualifier, qualifier) && same_name(cell.family, family);
}

inline bool includes(CellCode code) { return code <= CellCode::IncludeAndNextRow; }

}  // namespace zebra
