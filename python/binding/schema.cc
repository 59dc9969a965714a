#include "zebra/schema.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "python/binding/binding.h"
#include "python/binding/capsule.h"
#include "zebra/arrow_layout.h"

namespace zebra::python {
namespace {

nb::dict to_dict(const Metadata& metadata) {
  nb::dict entries;
  for (const auto& [key, value] : metadata) entries[to_bytes(key)] = to_bytes(value);
  return entries;
}

nb::list describe(const std::vector<Field>& fields) {
  nb::list described;
  for (const Field& field : fields) {
    described.append(nb::make_tuple(field.name, field.type.to_string(), field.nullable,
                                    to_dict(field.metadata), describe(field.type.children)));
  }
  return described;
}

nb::list names(const Schema& schema) {
  nb::list list;
  for (const Field& field : schema.fields) list.append(field.name);
  return list;
}

}  // namespace

void bind_schema(nb::module_& module) {
  nb::class_<Schema>(module, "Schema")
      .def_static("parse", &Schema::parse)
      .def_static("from_capsule",
                  [](const nb::capsule& capsule) {
                    return import_schema(*take_from_capsule<ArrowSchema>(capsule));
                  })
      .def("to_capsule",
           [](const Schema& schema, const ArrowLayout& layout) {
             return make_capsule<ArrowSchema>(
                 [&](ArrowSchema* out) { export_schema(schema, layout, out); });
           })
      .def("to_string", &Schema::to_string)
      .def("equals", [](const Schema& schema, const Schema& other) { return schema == other; })
      .def("names", names)
      .def("fields", [](const Schema& schema) { return describe(schema.fields); })
      .def("metadata", [](const Schema& schema) { return to_dict(schema.metadata); });
  module.def("parse_projection", parse_projection);
}

}  // namespace zebra::python
