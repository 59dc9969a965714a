#include "zebra/writer.h"

#include <nanobind/stl/string.h>

#include "python/binding/arrow_input.h"
#include "python/binding/binding.h"
#include "python/binding/exclusive.h"
#include "python/binding/row.h"
#include "python/binding/sort_info.h"
#include "zebra/loader.h"

namespace zebra::python {
namespace {

using Writer = BasicTable::Writer;
using Inserter = Exclusive<TableInserter>;
using MetaBlock = Exclusive<MetaBlockWriter>;

void write(const Path& path, const nb::capsule& stream, const std::string& hint,
           const std::string& sort, const std::string& comparator, const Options& options) {
  ArrowInput input(stream);
  const ReleasedGil released;
  const ArrowHandle<ArrowSchema> schema = input.schema();
  BasicTable::Loader loader(path.bytes, import_schema(*schema), hint, sort, comparator, options);
  input.for_each([&](ArrowArray* batch) { loader.insert(*schema, batch); });
  loader.close();
}

void insert_row(Inserter& self, const Schema& schema, const nb::tuple& row,
                const nb::callable& convert) {
  const RowValues values(schema.fields, row, convert);
  self.use([&](TableInserter& inserter) { inserter.insert(values.row()); });
}

// The caller cannot tell how much of a failed stream was taken, so none of it may be committed.
void insert_stream(Inserter& self, const nb::capsule& stream) {
  ArrowInput input(stream);
  self.use([&](TableInserter& inserter) {
    const ArrowHandle<ArrowSchema> schema = input.schema();
    bool took_some = false;
    try {
      input.for_each([&](ArrowArray* batch) {
        inserter.insert(*schema, batch);
        took_some = true;
      });
    } catch (...) {
      if (took_some) inserter.abort();
      throw;
    }
  });
}

Inserter* get_inserter(Writer& writer, const std::string& name, bool sorting, bool finish_writer,
                       bool check_type) {
  return new Inserter(sorting ? writer.get_sorting_inserter(name, finish_writer, check_type)
                              : writer.get_inserter(name, finish_writer, check_type));
}

void bind_inserter(nb::module_& module) {
  nb::class_<Inserter>(module, "Inserter")
      .def("insert_row", insert_row)
      .def("insert_stream", insert_stream)
      .def("prepare", [](Inserter& self) { return self.use(std::mem_fn(&TableInserter::prepare)); })
      .def("close",
           [](Inserter& self) { return to_word(self.use(std::mem_fn(&TableInserter::close))); })
      .def("abort", [](Inserter& self) { self.use(std::mem_fn(&TableInserter::abort)); });
}

void bind_meta_block(nb::module_& module) {
  nb::class_<MetaBlock>(module, "MetaBlockWriter")
      .def("write",
           [](MetaBlock& self, const nb::bytes& data) {
             const std::string_view bytes(data.c_str(), data.size());
             self.use([&](MetaBlockWriter& block) { block.write(bytes); });
           })
      .def("close", [](MetaBlock& self) { self.use(std::mem_fn(&MetaBlockWriter::close)); })
      .def("discard", &MetaBlock::discard);
}

// A one-shot write whose parts are made in other processes.
void bind_loader(nb::module_& module) {
  using Loader = BasicTable::Loader;
  nb::class_<Loader>(module, "Loader")
      .def(
          "__init__",
          [](Loader* self, const Path& path, const Schema& schema, const std::string& hint,
             const std::string& sort, const std::string& comparator, const Options& options) {
            new (self) Loader(path.bytes, schema, hint, sort, comparator, options);
          },
          WithoutGil())
      .def(
          "get_inserter",
          [](Loader& self, const std::string& name) {
            return new Inserter(self.get_inserter(name));
          },
          WithoutGil())
      .def(
          "commit",
          [](Loader& self, const std::string& token) { return to_word(self.commit(token)); },
          WithoutGil())
      .def("close", &Loader::close, WithoutGil());
}

Writer create(const Path& path, const Schema& schema, const std::string& hint,
              const std::string& sort, const std::string& comparator, const Options& options) {
  return {path.bytes, schema, hint, sort, comparator, options};
}

Writer reopen(const Path& path, const Options& options) { return Writer(path.bytes, options); }

const char* commit(Writer& writer, const std::string& token) {
  return to_word(writer.commit(token));
}

MetaBlock* create_meta_block(Writer& writer, const std::string& name) {
  return new MetaBlock(writer.create_meta_block(name));
}

void close(Writer& writer, const ExpectedInserters& expected, bool merge) {
  writer.close({expected, merge});
}

}  // namespace

void bind_writer(nb::module_& module) {
  module.def("write", write);
  bind_inserter(module);
  bind_meta_block(module);
  bind_loader(module);
  nb::class_<Writer>(module, "Writer")
      .def_static("create", create, WithoutGil())
      .def_static("reopen", reopen, WithoutGil())
      .def("schema", &Writer::schema, nb::rv_policy::reference_internal)
      .def("sort_info", [](const Writer& writer) { return describe_sort(writer.sort_info()); })
      .def("get_inserter", get_inserter, WithoutGil())
      .def("commit", commit, WithoutGil())
      .def("create_meta_block", create_meta_block, WithoutGil())
      .def("finish", &Writer::finish, WithoutGil())
      .def("close", close, WithoutGil());
}

}  // namespace zebra::python
