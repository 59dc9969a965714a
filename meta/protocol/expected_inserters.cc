#include "meta/protocol/expected_inserters.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "meta/natural_order.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using Names = std::vector<std::string>;

std::string listed(const Names& names) {
  constexpr size_t kMostShown = 100;
  std::string text;
  for (size_t i = 0; i < std::min(names.size(), kMostShown); ++i) {
    text += (i == 0 ? "" : ", ") + quoted_for_message(names[i]);
  }
  if (names.size() > kMostShown) text += fmt::format(" and {} more", names.size() - kMostShown);
  return text;
}

Names without(const Names& all, const Names& some) {
  Names rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest), naturally_before);
  return rest;
}

}  // namespace

ExpectedInserters normalized(ExpectedInserters expected) {
  Names& names = expected.names;
  std::ranges::sort(names, naturally_before);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (expected.count && !names.empty() && *expected.count != names.size()) {
    throw InvalidArgument(
        fmt::format("{} inserters are expected, but {} are named", *expected.count, names.size()));
  }
  return expected;
}

std::string unmet_expectation(const ExpectedInserters& expected, const Names& committed) {
  if (!expected.names.empty()) {
    std::vector<std::string> problems;
    if (const Names missing = without(expected.names, committed); !missing.empty()) {
      problems.push_back("expected inserters are missing: " + listed(missing));
    }
    if (const Names surplus = without(committed, expected.names); !surplus.empty()) {
      problems.push_back("unexpected inserters have committed: " + listed(surplus));
    }
    if (!problems.empty()) return fmt::to_string(fmt::join(problems, "; "));
  }
  if (!expected.count || *expected.count == committed.size()) return "";
  return fmt::format("expected {} inserters, but {} committed{}{}", *expected.count,
                     committed.size(), committed.empty() ? "" : ": ", listed(committed));
}

}  // namespace zebra
