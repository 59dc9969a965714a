#include "reader/scanner/plan/predicate.h"

#include <algorithm>
#include <iterator>
#include <map>

namespace zebra {
namespace {

using Kind = Predicate::Kind;

Predicate join(Kind kind, std::vector<Predicate> terms) {
  Predicate joined{kind};
  for (Predicate& term : terms) {
    if (term.kind == kind) {
      std::ranges::move(term.terms, std::back_inserter(joined.terms));
    } else if (term.is_junction() && term.terms.empty()) {
      return std::move(term);
    } else {
      joined.terms.push_back(std::move(term));
    }
  }
  return joined.terms.size() == 1 ? std::move(joined.terms[0]) : std::move(joined);
}

template <typename Replace>
Predicate replace_tests(const Predicate& predicate, const Replace& replace) {
  if (!predicate.is_junction()) return replace(predicate);
  std::vector<Predicate> terms;
  terms.reserve(predicate.terms.size());
  for (const Predicate& term : predicate.terms) terms.push_back(replace_tests(term, replace));
  return join(predicate.kind, std::move(terms));
}

// By halves, as each term of a long list may add a range.
ByteRanges common_ranges(std::span<const Predicate> terms, Kind part) {
  if (terms.size() < 2) return terms.empty() ? all_bytes() : terms[0].ranges_of(part);
  const size_t half = terms.size() / 2;
  return intersect(common_ranges(terms.first(half), part),
                   common_ranges(terms.subspan(half), part));
}

}  // namespace

Predicate Predicate::test(Kind part, ByteTest test) {
  if (!test.rest && (test.ranges.empty() || is_all(test.ranges))) {
    return constant(!test.ranges.empty());
  }
  return {.kind = part, .bytes = std::make_shared<const ByteTest>(std::move(test))};
}

Predicate Predicate::test(Kind part, std::vector<TextRange> ranges) {
  return test(part, ByteTest{.ranges = unite(std::move(ranges))});
}

Predicate Predicate::column(const std::string& family, const std::string& qualifier) {
  return all({test(Kind::Family, {just(family)}), test(Kind::Qualifier, {just(qualifier)})});
}

Predicate Predicate::selection(std::span<const CellSelection> cells) {
  if (cells.empty()) return constant(true);
  std::map<std::string, std::vector<TextRange>> families;
  for (const auto& [family, qualifier] : cells) {
    std::vector<TextRange>& named = families[family];
    qualifier ? named.push_back(just(*qualifier)) : named.clear();
  }
  std::vector<Predicate> terms;
  terms.reserve(families.size());
  for (auto& [family, named] : families) {
    terms.push_back(all({test(Kind::Family, {just(family)}),
                         test(Kind::Qualifier, named.empty() ? all_bytes() : std::move(named))}));
  }
  return any(std::move(terms));
}

Predicate Predicate::all(std::vector<Predicate> terms) { return join(Kind::All, std::move(terms)); }
Predicate Predicate::any(std::vector<Predicate> terms) { return join(Kind::Any, std::move(terms)); }

bool Predicate::mentions(Kind part) const {
  return kind == part ||
         std::ranges::any_of(terms, [&](const Predicate& term) { return term.mentions(part); });
}

Predicate Predicate::only(Kinds parts) const {
  return replace_tests(*this, [&](const Predicate& test) {
    return std::ranges::count(parts, test.kind) != 0 ? test : constant(true);
  });
}

ByteRanges Predicate::ranges_of(Kind part) const {
  if (!is_junction()) return kind == part ? bytes->ranges : all_bytes();
  if (kind == Kind::All) return common_ranges(terms, part);
  ByteRanges ranges;
  for (const Predicate& term : terms) {
    std::ranges::move(term.ranges_of(part), std::back_inserter(ranges));
  }
  return unite(std::move(ranges));
}

bool Predicate::is_ranges_of(Kind part) const {
  if (!is_junction()) return kind == part && !bytes->rest;
  return std::ranges::all_of(terms, [&](const Predicate& term) { return term.is_ranges_of(part); });
}

Predicate Predicate::for_bytes(std::string_view tested) const {
  try {
    return constant(bytes->passes(tested));
  } catch (const std::exception&) {
    return *this;
  }
}

Predicate Predicate::for_source(const CellSource& source) const {
  Predicate left = replace_tests(*this, [&](const Predicate& test) {
    if (test.kind == Kind::Family) return test.for_bytes(source.family);
    return test.kind == Kind::Qualifier && !source.is_map() ? test.for_bytes(source.qualifier)
                                                            : test;
  });
  const bool misses = left.mentions(Kind::Qualifier) && source.is_map() &&
                      intersect(left.ranges_of(Kind::Qualifier), qualifiers_of(source)).empty();
  return misses ? constant(false) : left;
}

Predicate Predicate::for_marker() const {
  return replace_tests(*this, [](const Predicate& test) {
    return test.kind == Kind::Key || test.kind == Kind::Timestamp ? test : test.for_bytes("");
  });
}

ByteRanges qualifiers_of(const CellSource& map) {
  std::vector<TextRange> listed;
  listed.reserve(map.keys.size());
  for (const std::string& key : map.keys) listed.push_back(just(map.qualifier + key));
  if (map.has_only_keys) return unite(std::move(listed));
  return intersect({starting_with(map.qualifier)}, complement(unite(std::move(listed))));
}

}  // namespace zebra
