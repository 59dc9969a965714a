#pragma once

#include <nanobind/stl/string.h>

#include <optional>

#include "python/binding/binding.h"
#include "zebra/sort.h"

namespace zebra::python {

inline nb::object describe_sort(const std::optional<SortInfo>& sort) {
  if (!sort) return nb::none();
  const std::string& version = sort->version_column;
  return make_dict("columns"_a = sort->to_string(), "comparator"_a = sort->comparator,
                   "version_column"_a = version.empty() ? nb::none() : nb::cast(version));
}

}  // namespace zebra::python
