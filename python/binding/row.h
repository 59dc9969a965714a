#pragma once

#include <list>
#include <vector>

#include "python/binding/binding.h"
#include "zebra/schema.h"
#include "zebra/value.h"

namespace zebra::python {

// The Values of a tuple. It holds on to the objects that have their text, and must be destroyed
// with the GIL held.
//
// A record is a dict or a sequence, a list a sequence, and a map a dict or a sequence of pairs. A
// scalar that is not None, a bool, a 64-bit int, a float, a str or bytes goes through
// `convert(name, type, value)`. That returns one of the first four, or a decimal as (high 64 bits,
// low 64 bits, scale).
class RowValues {
 public:
  RowValues(const std::vector<Field>& fields, const nb::tuple& row, const nb::callable& convert);

  Row row() const { return row_; }

 private:
  Value value_of(const Field& field, nb::handle object);
  Value record_of(const Field& field, nb::handle object);
  Value list_of(const Field& field, nb::handle object);
  Value map_of(const Field& field, nb::handle object);
  void add_fields(const std::vector<Field>& fields, const nb::tuple& objects,
                  std::vector<Value>& out);
  nb::tuple hold_items(const Field& field, nb::handle sequence);

  const nb::callable& convert_;
  std::vector<Value> row_;
  std::vector<nb::object> held_;  // Another thread may change a list or a dict.
  std::list<std::vector<Value>> items_;
  std::list<std::vector<Value::Entry>> entries_;
};

}  // namespace zebra::python
