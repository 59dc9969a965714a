#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "python/binding/binding.h"
#include "python/binding/progress.h"
#include "zebra/merge.h"

namespace zebra::python {
namespace {

void merge(const BasicTable::Reader& tables, const Path& path, std::optional<std::string> hint,
           const nb::object& progress) {
  const MergeOptions how{std::move(hint), follow(progress)};
  without_gil([&] { merge_tables(tables, path.bytes, how); });
}

}  // namespace

void bind_copies(nb::module_& module) {
  module.def("merge", merge, "tables"_a, "path"_a, "hint"_a.none(), "progress"_a.none());
}

}  // namespace zebra::python
