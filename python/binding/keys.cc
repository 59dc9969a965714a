#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "python/binding/capsule.h"
#include "python/binding/exclusive.h"
#include "python/binding/objects.h"
#include "zebra/reader.h"

namespace zebra::python {
namespace {

using Reader = BasicTable::Reader;
using Columns = std::optional<std::vector<std::string>>;

class DictLookup {
 public:
  DictLookup(const Reader& reader, Columns columns, bool latest, bool row_id,
             const nb::callable& converter)
      : lookup_(reader.lookup({std::move(columns), latest, row_id})),
        fields_(ObjectMaker::of(lookup_.schema().fields, converter)) {}

  nb::list get(const Key& key) const {
    const Batch rows = without_gil([&] { return lookup_.get(key); });
    return dicts(rows, 0, rows.num_rows);
  }

  nb::list get_many(const std::vector<Key>& keys) const {
    const KeyedRows found = without_gil([&] { return lookup_.get_many(keys); });
    nb::list lists;
    for (size_t i = 0; i < keys.size(); ++i)
      lists.append(dicts(found.rows, found.starts[i], found.starts[i + 1]));
    return lists;
  }

 private:
  nb::list dicts(const Batch& rows, size_t begin, size_t end) const {
    nb::list list;
    for (size_t row = begin; row < end; ++row)
      list.append(ObjectMaker::make_dict(fields_, rows.columns, row));
    return list;
  }

  Lookup lookup_;
  std::vector<ObjectMaker> fields_;
};

class DictCursor {
 public:
  DictCursor(const Reader& reader, const Scan& scan, const nb::callable& converter)
      : cursor_(without_gil([&] { return reader.cursor(scan); })),
        schema_(cursor_.use([](const Cursor& cursor) { return cursor.schema(); })),
        fields_(ObjectMaker::of(schema_.fields, converter)) {}

  nb::object row() {
    return cursor_.use([&](const Cursor& cursor) -> nb::object {
      const HeldGil held;
      if (cursor.at_end()) return nb::none();
      return ObjectMaker::make_dict(fields_, cursor.batch().columns, cursor.row());
    });
  }

  bool advance() { return cursor_.use(std::mem_fn(&Cursor::advance)); }
  void seek_to_end() { cursor_.use(std::mem_fn(&Cursor::seek_to_end)); }

  bool seek_to(const Key& key) {
    return cursor_.use([&](Cursor& cursor) { return cursor.seek_to(key); });
  }

 private:
  Exclusive<Cursor> cursor_;
  Schema schema_;
  std::vector<ObjectMaker> fields_;
};

class Take {
 public:
  Take(Reader reader, const nb::list& rows, Columns columns)
      : reader_(std::move(reader)), columns_(std::move(columns)) {
    rows_.reserve(rows.size());
    for (const nb::handle row : rows) rows_.push_back(row_number(row));
    schema_ = reader_.take(rows_, columns_).schema();
  }

  Schema schema() const { return schema_; }

  nb::capsule stream() const {
    return make_capsule<ArrowArrayStream>(
        [&](ArrowArrayStream* out) { export_stream(reader_.take(rows_, columns_), out); });
  }

 private:
  static uint64_t row_number(nb::handle row) {
    if (nb::isinstance<nb::bool_>(row)) throw nb::type_error("take needs row numbers, not bools");
    const nb::object number = nb::steal(PyNumber_Index(row.ptr()));
    if (!number.is_valid()) throw nb::python_error();
    if (uint64_t position = 0; nb::try_cast(number, position)) return position;
    throw InvalidArgument("there is no row " + std::string(nb::str(number).c_str()) +
                          ": rows are numbered from 0");
  }

  Reader reader_;
  Columns columns_;
  std::vector<uint64_t> rows_;
  Schema schema_;
};

nb::object to_tuple(const Reader& reader, const std::optional<Key>& key,
                    const nb::callable& converter) {
  if (!key) return nb::none();
  const Schema& schema = reader.schema();
  nb::list values;
  for (const Value& value : key->values()) {
    const Field& field =
        schema.fields[schema.index_of(reader.sort_info()->columns[values.size()].name)];
    values.append(ObjectMaker(field, converter).make(value));
  }
  return nb::tuple(values);
}

nb::list splits(const Reader& reader, size_t count, uint8_t by, const Columns& columns) {
  nb::list list;
  for (const Split& split :
       without_gil([&] { return reader.splits(count, SplitBy{by}, columns); })) {
    list.append(nb::make_tuple(split.token, split.num_rows));
  }
  return list;
}

nb::list key_distribution(const Reader& reader, size_t count, const Columns& columns,
                          const nb::callable& converter) {
  nb::list list;
  for (const KeyShare& share :
       without_gil([&] { return reader.key_distribution(count, columns); })) {
    list.append(make_dict("first_key"_a = to_tuple(reader, share.first_key, converter),
                          "num_rows"_a = share.num_rows, "bytes"_a = share.bytes));
  }
  return list;
}

nb::object reader_status(const Reader& reader, const nb::callable& converter) {
  const ReaderStatus status = without_gil([&] { return reader.status(); });
  return make_dict("bytes"_a = status.bytes, "num_rows"_a = status.num_rows,
                   "first_key"_a = to_tuple(reader, status.first_key, converter),
                   "last_key"_a = to_tuple(reader, status.last_key, converter));
}

}  // namespace

void bind_keys(nb::module_& module) {
  nb::class_<DictLookup>(module, "Lookup")
      .def(nb::init<const Reader&, Columns, bool, bool, const nb::callable&>(), "reader"_a,
           "columns"_a.none(), "latest"_a, "row_id"_a, "converter"_a)
      .def("get", &DictLookup::get)
      .def("get_many", &DictLookup::get_many);
  nb::class_<DictCursor>(module, "Cursor")
      .def(nb::init<const Reader&, const Scan&, const nb::callable&>())
      .def("row", &DictCursor::row)
      .def("advance", &DictCursor::advance)
      .def("seek_to", &DictCursor::seek_to)
      .def("seek_to_end", &DictCursor::seek_to_end);
  nb::class_<Take>(module, "Take")
      .def(nb::init<Reader, const nb::list&, Columns>(), "reader"_a, "rows"_a, "columns"_a.none())
      .def("schema", &Take::schema)
      .def("stream", &Take::stream);
  module.def("splits", splits, "reader"_a, "count"_a, "by"_a, "columns"_a.none());
  module.def("key_distribution", key_distribution, "reader"_a, "count"_a, "columns"_a.none(),
             "converter"_a);
  module.def("reader_status", reader_status);
}

}  // namespace zebra::python
