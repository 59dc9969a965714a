#include "zebra/scanner.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <unordered_map>

#include "python/binding/binding.h"
#include "python/binding/exclusive.h"
#include "zebra/filter.h"
#include "zebra/reader.h"

namespace zebra::python {
namespace {

using Reader = BasicTable::Reader;
using Selected = std::pair<nb::bytes, std::optional<nb::bytes>>;

std::string to_string(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

void choose_cells(Scan& scan, const std::vector<Selected>& cells,
                  const std::optional<nb::bytes>& filter, std::optional<int> versions,
                  std::optional<std::pair<int64_t, int64_t>> time_range,
                  std::optional<size_t> batch) {
  for (const auto& [family, qualifier] : cells) {
    scan.cells.push_back({to_string(family)});
    if (qualifier) scan.cells.back().qualifier = to_string(*qualifier);
  }
  if (filter) scan.filter = parse_filter(to_string(*filter));
  if (time_range) scan.time_range = {time_range->first, time_range->second};
  scan.versions = versions;
  scan.batch = batch;
}

// Makes instances of the package's named tuples, and each name only once.
class ResultMaker {
 public:
  ResultMaker(nb::handle result_type, nb::handle cell_type)
      : result_type_(result_type), cell_type_(cell_type) {}

  nb::list make(const Results& results) {
    nb::list list;
    for (const auto& [row, cells] : results) {
      nb::list made;
      for (const Cell& cell : cells) {
        if (cell.timestamp != timestamp_) {
          timestamp_ = cell.timestamp;
          timestamp_object_ = nb::int_(timestamp_);
        }
        const nb::object tuple = instance(cell_type_, {name(cell.family), name(cell.qualifier),
                                                       timestamp_object_, to_bytes(cell.value)});
        PyObject_GC_UnTrack(tuple.ptr());  // It can be part of no cycle.
        made.append(tuple);
      }
      list.append(instance(result_type_, {to_bytes(row), made}));
    }
    return list;
  }

 private:
  static nb::object instance(nb::handle tuple_type, std::initializer_list<nb::handle> items) {
    auto* type = reinterpret_cast<PyTypeObject*>(tuple_type.ptr());
    nb::object tuple = nb::steal(type->tp_alloc(type, static_cast<Py_ssize_t>(items.size())));
    if (!tuple.is_valid()) throw nb::python_error();
    Py_ssize_t position = 0;
    for (const nb::handle item : items)
      PyTuple_SET_ITEM(tuple.ptr(), position++, item.inc_ref().ptr());
    return tuple;
  }

  nb::handle name(std::string_view text) {
    nb::object& known = names_[text];
    if (!known.is_valid()) known = to_bytes(text);
    return known;
  }

  nb::handle result_type_;
  nb::handle cell_type_;
  std::unordered_map<std::string_view, nb::object> names_;
  int64_t timestamp_ = -1;
  nb::object timestamp_object_;
};

}  // namespace

void bind_scanner(nb::module_& module) {
  module.def("choose_cells", choose_cells, "scan"_a, "cells"_a, "filter"_a.none(),
             "versions"_a.none(), "time_range"_a.none(), "batch"_a.none());
  module.def("get_cells", [](const Reader& reader, const Key& key, const Scan& scan,
                             nb::handle result_type, nb::handle cell_type) {
    const Results results = without_gil([&] { return reader.get_cells(key, scan); });
    return ResultMaker(result_type, cell_type).make(results);
  });
  nb::class_<Exclusive<Scanner>>(module, "Scanner")
      .def("__init__",
           [](Exclusive<Scanner>* self, const Reader& reader, const Scan& scan) {
             new (self) Exclusive<Scanner>(without_gil([&] { return reader.scanner(scan); }));
           })
      .def("next_results",
           [](Exclusive<Scanner>& self, nb::handle result_type, nb::handle cell_type) {
             const Results results =
                 self.use([](Scanner& scanner) { return scanner.next_results(); });
             return ResultMaker(result_type, cell_type).make(results);
           })
      .def("close", &Exclusive<Scanner>::discard);
}

}  // namespace zebra::python
