#include "zebra/reader.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "python/binding/binding.h"
#include "python/binding/capsule.h"
#include "python/binding/exclusive.h"
#include "python/binding/explanation.h"
#include "python/binding/sort_info.h"
#include "zebra/arrow_layout.h"
#include "zebra/filter.h"

namespace zebra::python {
namespace {

using Reader = BasicTable::Reader;

nb::list paths(const Reader& reader) {
  nb::list list;
  for (const std::string& path : reader.paths()) list.append(to_bytes(path));
  return list;
}

nb::capsule stream(const Reader& reader, const Scan& scan, const ArrowLayout& layout) {
  return make_capsule<ArrowArrayStream>([&](ArrowArrayStream* out) {
    const ReleasedGil released;
    export_stream(reader.read(scan), layout, out);
  });
}

Exclusive<MetaBlockReader>* meta_block(const Reader& reader, const std::string& name) {
  return new Exclusive<MetaBlockReader>(reader.meta_block(name));
}

nb::bytes read_meta_block(Exclusive<MetaBlockReader>& self, std::optional<uint64_t> size) {
  return to_bytes(self.use([&](MetaBlockReader& block) {
    if (!size) return block.read_all();
    std::string bytes(std::min(*size, block.size()), '\0');
    bytes.resize(block.read(bytes));
    return bytes;
  }));
}

}  // namespace

void bind_reader(nb::module_& module) {
  module.def("filter_remembers_rows",
             [](const std::string& text) { return parse_filter(text)->traits().remembers_rows; });
  nb::class_<Exclusive<MetaBlockReader>>(module, "MetaBlockReader")
      .def("read", read_meta_block, "size"_a.none());
  nb::class_<Reader>(module, "Reader")
      .def(
          "__init__",
          [](Reader* self, const Path& path, const Options& options) {
            new (self) Reader(path.bytes, options);
          },
          WithoutGil())
      .def(
          "__init__",
          [](Reader* self, const std::vector<Path>& paths, const Options& options) {
            std::vector<std::string> names;
            names.reserve(paths.size());
            for (const Path& path : paths) names.push_back(path.bytes);
            new (self) Reader(names, options);
          },
          WithoutGil())
      .def("paths", paths)
      .def("explain",
           [](const Reader& reader, const Scan& scan) {
             return to_dict(without_gil([&] { return reader.explain(scan); }));
           })
      .def("schema", &Reader::schema, nb::rv_policy::reference_internal)
      .def("num_rows", &Reader::num_rows)
      .def(
          "check",
          [](const Reader& reader, const Scan& scan) { return Schema(reader.read(scan).schema()); },
          WithoutGil())
      .def("sort_info", [](const Reader& reader) { return describe_sort(reader.sort_info()); })
      .def("meta_block", meta_block, WithoutGil())
      .def("stream", stream)
      .def("verify", [](const Reader& reader) {
        return to_messages(without_gil([&] { return reader.verify(); }));
      });
}

}  // namespace zebra::python
