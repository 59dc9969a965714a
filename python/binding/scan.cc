#include "zebra/scan.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "python/binding/binding.h"
#include "python/binding/row.h"
#include "zebra/reader.h"

namespace zebra::python {
namespace {

Key key_of(const BasicTable::Reader& reader, const nb::tuple& values, const nb::callable& convert) {
  std::vector<Field> fields;
  if (const std::optional<SortInfo>& sort = reader.sort_info()) {
    for (const SortColumn& column : sort->columns) {
      fields.push_back(reader.schema().fields[reader.schema().index_of(column.name)]);
    }
  }
  fields.resize(values.size());  // The reader refuses values beyond its sort columns.
  return Key(RowValues(fields, values, convert).row());
}

}  // namespace

void bind_scan(nb::module_& module) {
  nb::class_<Key>(module, "Key")
      .def_static("from_values", key_of)
      .def_static("from_bytes",
                  [](const nb::bytes& key) { return Key::from_bytes({key.c_str(), key.size()}); });
  nb::class_<Scan>(module, "Scan")
      .def(nb::init<>())
      .def_rw("columns", &Scan::columns)
      .def_rw("where", &Scan::where)
      .def_rw("start", &Scan::start)
      .def_rw("stop", &Scan::stop)
      .def_rw("include_start", &Scan::include_start)
      .def_rw("include_stop", &Scan::include_stop)
      .def_rw("reversed", &Scan::reversed)
      .def_rw("limit", &Scan::limit)
      .def_rw("latest", &Scan::latest)
      .def_rw("row_id", &Scan::row_id)
      .def("set_split", [](Scan& scan, std::string token) { scan.split = {std::move(token)}; });
}

}  // namespace zebra::python
