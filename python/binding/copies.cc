#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "python/binding/binding.h"
#include "python/binding/progress.h"
#include "zebra/merge.h"
#include "zebra/salvage.h"

namespace zebra::python {
namespace {

void merge(const BasicTable::Reader& tables, const Path& path, std::optional<std::string> hint,
           const nb::object& progress) {
  const MergeOptions how{std::move(hint), follow(progress)};
  without_gil([&] { merge_tables(tables, path.bytes, how); });
}

nb::object salvage(const Path& path, const Path& new_path, bool leave_open, const Options& options,
                   const nb::object& progress) {
  const SalvageOptions how{leave_open, follow(progress)};
  const Salvage result =
      without_gil([&] { return salvage_table(path.bytes, new_path.bytes, how, options); });
  return make_dict("rows_kept"_a = result.rows_kept, "rows_lost"_a = result.rows_lost,
                   "losses"_a = to_messages(result.losses),
                   "damaged_parts"_a = to_messages(result.damaged_parts));
}

}  // namespace

void bind_copies(nb::module_& module) {
  module.def("merge", merge, "tables"_a, "path"_a, "hint"_a.none(), "progress"_a.none())
      .def("salvage", salvage, "path"_a, "new_path"_a, "leave_open"_a, "options"_a,
           "progress"_a.none());
}

}  // namespace zebra::python
