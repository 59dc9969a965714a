#include <nanobind/stl/string.h>

#include <array>

#include "python/binding/binding.h"
#include "python/binding/sort_info.h"
#include "zebra/basic_table.h"

namespace zebra::python {
namespace {

nb::object status(const Path& path, const Options& options) {
  constexpr std::array kStates = {"open", "closing", "closed"};
  const TableStatus table = without_gil([&] { return BasicTable::status(path.bytes, options); });
  nb::list inserters;
  for (const auto& [name, num_rows, bytes] : table.inserters) {
    inserters.append(
        make_dict("name"_a = to_message(name), "num_rows"_a = num_rows, "bytes"_a = bytes));
  }
  nb::list meta_blocks;
  for (const auto& [name, size] : table.meta_blocks) {
    meta_blocks.append(make_dict("name"_a = to_message(name), "size"_a = size));
  }
  return make_dict("state"_a = kStates.at(static_cast<size_t>(table.state)),
                   "schema"_a = table.schema.to_string(), "sort"_a = describe_sort(table.sort),
                   "inserters"_a = inserters, "meta_blocks"_a = meta_blocks);
}

const char* commit(const Path& path, const Options& options, const std::string& token) {
  return to_word(BasicTable::commit(path.bytes, token, options));
}

void close(const Path& path, const Options& options, const ExpectedInserters& expected,
           bool merge) {
  BasicTable::close(path.bytes, {expected, merge}, options);
}

bool drop_part(const Path& path, const Options& options, const std::string& name) {
  return BasicTable::drop_part(path.bytes, name, options);
}

bool drop_meta_block(const Path& path, const Options& options, const std::string& name) {
  return BasicTable::drop_meta_block(path.bytes, name, options);
}

bool drop_group(const Path& path, const Options& options, const std::string& name) {
  return BasicTable::drop_group(path.bytes, name, options);
}

bool drop(const Path& path, const Options& options) {
  return BasicTable::drop(path.bytes, options);
}

}  // namespace

void bind_lifecycle(nb::module_& module) {
  module.def("status", status)
      .def("commit", commit, WithoutGil())
      .def("close", close, WithoutGil())
      .def("drop_part", drop_part, WithoutGil())
      .def("drop_meta_block", drop_meta_block, WithoutGil())
      .def("drop_group", drop_group, WithoutGil())
      .def("drop", drop, WithoutGil());
}

}  // namespace zebra::python
