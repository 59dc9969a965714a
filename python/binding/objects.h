#pragma once

#include <vector>

#include "python/binding/binding.h"
#include "zebra/batch.h"
#include "zebra/value.h"

namespace zebra::python {

// Makes Python objects of the values of one field, as pyarrow's `as_py` does. Needs the GIL.
class ObjectMaker {
 public:
  // Borrows `field`. For a decimal or temporal type, `converter(type)` gives the function that
  // makes an object of a decimal's text or a count of units.
  ObjectMaker(const Field& field, const nb::callable& converter);

  nb::object make(const Column& column, size_t row) const;

  // Requires a scalar field.
  nb::object make(const Value& value) const;

  static std::vector<ObjectMaker> of(const std::vector<Field>& fields,
                                     const nb::callable& converter);
  static nb::dict make_dict(const std::vector<ObjectMaker>& fields,
                            const std::vector<Column>& columns, size_t row);

 private:
  nb::list make_list(const Column& items, size_t begin, size_t end) const;

  const Type& type_;
  nb::str name_;
  nb::object convert_;
  std::vector<ObjectMaker> children_;
};

}  // namespace zebra::python
