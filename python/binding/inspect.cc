#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "python/binding/binding.h"
#include "python/binding/progress.h"
#include "zebra/info.h"
#include "zebra/reader.h"
#include "zebra/verify.h"

namespace zebra::python {
namespace {

nb::object or_none(const std::optional<std::string>& text) {
  return text ? nb::object(to_message(*text)) : nb::none();
}

nb::list describe_columns(const std::vector<Field>& fields,
                          const std::vector<ColumnInfo>& columns) {
  nb::list list;
  for (size_t i = 0; i < fields.size(); ++i) {
    const ColumnInfo& column = columns[i];
    list.append(make_dict(
        "name"_a = fields[i].name, "type"_a = fields[i].type.to_string(), "bytes"_a = column.bytes,
        "null_count"_a = column.null_count, "encodings"_a = column.encodings,
        "min"_a = or_none(column.min), "max"_a = or_none(column.max),
        "children"_a = describe_columns(fields[i].type.children, column.children)));
  }
  return list;
}

nb::object describe(const BasicTable::Reader& reader) {
  const TableInfo info = without_gil([&] { return reader.info(); });
  const std::vector<Field>& fields = reader.schema().fields;
  nb::list groups;
  for (const GroupInfo& group : info.groups) {
    nb::list names;
    for (const size_t column : group.columns) names.append(fields[column].name);
    for (const std::string& piece : group.pieces) names.append(to_message(piece));
    groups.append(make_dict("name"_a = group.name, "codec"_a = group.codec, "columns"_a = names,
                            "versions"_a = group.versions, "dropped"_a = group.dropped,
                            "bytes"_a = group.bytes));
  }
  nb::list parts;
  for (const PartInfo& part : info.parts) {
    parts.append(make_dict("name"_a = to_message(part.name), "num_rows"_a = part.num_rows,
                           "bytes"_a = part.bytes));
  }
  return make_dict("num_rows"_a = reader.num_rows(), "bytes"_a = info.bytes,
                   "columns"_a = describe_columns(fields, info.columns), "groups"_a = groups,
                   "parts"_a = parts, "losses"_a = to_messages(info.losses));
}

nb::object verify(const Path& path, const Options& options, const nb::object& progress) {
  const OnProgress on_progress = follow(progress);
  const Verification found =
      without_gil([&] { return verify_table(path.bytes, options, on_progress); });
  nb::list problems;
  for (const auto& [message, part, file, column, rows] : found.problems) {
    problems.append(make_dict(
        "message"_a = to_message(message), "part"_a = or_none(part), "file"_a = or_none(file),
        "column"_a = or_none(column),
        "rows"_a = rows ? nb::object(nb::make_tuple(rows->first, rows->last)) : nb::none()));
  }
  return make_dict("status"_a = to_string(found.health), "problems"_a = problems,
                   "skipped"_a = to_messages(found.skipped));
}

}  // namespace

void bind_inspection(nb::module_& module) {
  module.def("info", describe).def("verify", verify, "path"_a, "options"_a, "progress"_a.none());
}

}  // namespace zebra::python
