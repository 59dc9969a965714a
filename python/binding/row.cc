#include "python/binding/row.h"

#include <optional>

#include "zebra/error.h"
#include "zebra/text.h"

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

[[noreturn]] void refuse(const Field& field, const std::string& what) {
  throw InvalidArgument(quoted_for_message(field.name) + " (" + printable(field.type.to_string()) +
                        ") cannot hold " + what);
}

}  // namespace

RowValues::RowValues(const std::vector<Field>& fields, const nb::tuple& row,
                     const nb::callable& convert)
    : convert_(convert) {
  add_fields(fields, row, row_);
}

// Surplus objects become nulls, and the inserter refuses their number.
void RowValues::add_fields(const std::vector<Field>& fields, const nb::tuple& objects,
                           std::vector<Value>& out) {
  out.reserve(objects.size());
  for (const nb::handle object : objects) {
    out.push_back(out.size() < fields.size() ? value_of(fields[out.size()], object) : Value());
  }
}

Value RowValues::value_of(const Field& field, nb::handle object) {
  if (const std::optional<Value> value = plain_value(object)) return *value;
  if (field.type.id == TypeId::Record) return record_of(field, object);
  if (field.type.id == TypeId::Map) return map_of(field, object);
  if (field.type.is_nested()) return list_of(field, object);
  return converted_value(
      convert_(nb::str(field.name.c_str()), nb::str(field.type.to_string().c_str()), object));
}

nb::tuple RowValues::hold_items(const Field& field, nb::handle sequence) {
  if (PySequence_Check(sequence.ptr()) == 0 || plain_value(sequence)) {
    refuse(field, std::string("this ") + nb::inst_name(sequence).c_str());
  }
  nb::tuple items(sequence);
  held_.push_back(items);
  return items;
}

Value RowValues::record_of(const Field& field, nb::handle object) {
  const std::vector<Field>& fields = field.type.children;
  std::vector<Value>& values = items_.emplace_back();
  if (!nb::isinstance<nb::dict>(object)) {
    add_fields(fields, hold_items(field, object), values);
    return Value::record(values);
  }
  values.resize(fields.size());
  size_t at = 0;  // Most dicts have the order of the fields.
  for (const auto [key, value] : nb::borrow<nb::dict>(object)) {
    const Value name = nb::isinstance<nb::str>(key) ? plain_value(key).value_or(Value()) : Value();
    for (size_t tries = 0; name.is_null() || fields[at].name != name.text();
         at = (at + 1) % fields.size()) {
      if (++tries == fields.size()) refuse(field, "the key " + printable(nb::repr(key).c_str()));
    }
    held_.push_back(nb::borrow(value));
    values[at] = value_of(fields[at], value);
  }
  return Value::record(values);
}

Value RowValues::list_of(const Field& field, nb::handle object) {
  std::vector<Value>& items = items_.emplace_back();
  for (const nb::handle item : hold_items(field, object)) {
    items.push_back(value_of(field.type.children[0], item));
  }
  return Value::list(items);
}

Value RowValues::map_of(const Field& field, nb::handle object) {
  const std::vector<Field>& parts = field.type.children[0].type.children;
  const nb::object pairs =
      nb::isinstance<nb::dict>(object) ? nb::borrow<nb::dict>(object).items() : nb::borrow(object);
  std::vector<Value::Entry>& entries = entries_.emplace_back();
  for (const nb::handle each : hold_items(field, pairs)) {
    const nb::tuple pair = hold_items(field, each);
    if (pair.size() != 2) refuse(field, "an entry that is not a key and a value");
    entries.push_back({value_of(parts[0], pair[0]), value_of(parts[1], pair[1])});
  }
  return Value::map(entries);
}

}  // namespace zebra::python
