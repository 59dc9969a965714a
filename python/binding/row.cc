#include "python/binding/row.h"

#include <optional>

namespace zebra::python {
namespace {

std::optional<Value> plain_value(nb::handle object) {
  if (object.is_none()) return Value();
  if (nb::isinstance<nb::bool_>(object)) return Value(object.ptr() == Py_True);
  if (nb::isinstance<nb::float_>(object)) return Value(PyFloat_AsDouble(object.ptr()));
  if (nb::isinstance<nb::str>(object)) {
    Py_ssize_t size = 0;
    const char* text = PyUnicode_AsUTF8AndSize(object.ptr(), &size);
    if (text == nullptr) throw nb::python_error();
    return Value(std::string_view(text, static_cast<size_t>(size)));
  }
  if (nb::isinstance<nb::bytes>(object)) {
    const auto bytes = nb::borrow<nb::bytes>(object);
    return Value(std::string_view(bytes.c_str(), bytes.size()));
  }
  if (!nb::isinstance<nb::int_>(object)) return std::nullopt;
  if (int64_t number = 0; nb::try_cast(object, number)) return Value(number);
  if (uint64_t number = 0; nb::try_cast(object, number)) return Value(number);
  return std::nullopt;
}

Value converted_value(const nb::object& converted) {
  if (const std::optional<Value> value = plain_value(converted)) return *value;
  const auto high = static_cast<UInt128>(nb::cast<int64_t>(converted[0]));
  const auto unscaled = static_cast<Int128>(high << 64 | nb::cast<uint64_t>(converted[1]));
  return Decimal{unscaled, nb::cast<int>(converted[2])};
}

}  // namespace

std::vector<Value> to_values(const nb::tuple& row, const nb::callable& convert) {
  std::vector<Value> values;
  values.reserve(row.size());
  for (const nb::handle object : row) {
    const std::optional<Value> value = plain_value(object);
    values.push_back(value ? *value : converted_value(convert(values.size(), object)));
  }
  return values;
}

}  // namespace zebra::python
