#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "python/binding/binding.h"
#include "zebra/arrow_layout.h"
#include "zebra/options.h"

namespace zebra::python {
namespace {

void bind_arguments(nb::module_& module) {
  nb::class_<Path>(module, "Path").def("__init__", [](Path* self, const nb::bytes& encoded) {
    new (self) Path{std::string(encoded.c_str(), encoded.size())};
  });
  nb::class_<ExpectedInserters>(module, "ExpectedInserters")
      .def(nb::init<std::optional<size_t>, std::vector<std::string>>(), "count"_a.none(),
           "names"_a);
  nb::class_<Options>(module, "Options")
      .def(nb::init<>())
      .def_rw("threads", &Options::threads)
      .def_rw("memory_budget", &Options::memory_budget)
      .def_rw("version_column", &Options::version_column)
      .def_rw("expected", &Options::expected);
  nb::class_<ArrowLayout>(module, "ArrowLayout")
      .def(nb::init<>())
      .def_static("views", [] { return ArrowLayout{.text = ArrowLayout::Text::Views}; })
      .def_static("compact", [] {
        return ArrowLayout{.text = ArrowLayout::Text::Dictionary, .narrow_decimals = true};
      });
}

}  // namespace
}  // namespace zebra::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro declares the parameter.
NB_MODULE(_core, module) {
  using namespace zebra::python;
  module.attr("version") = ZEBRA_VERSION;
  translate_errors();
  bind_arguments(module);
  bind_schema(module);
  bind_scan(module);
  bind_reader(module);
  bind_inspection(module);
  bind_scanner(module);
  bind_copies(module);
  bind_batches(module);
  bind_keys(module);
  bind_writer(module);
  bind_lifecycle(module);
  bind_s3(module);
}
