#include "python/binding/objects.h"

#include <fmt/format.h>

#include "zebra/column_value.h"

namespace zebra::python {

ObjectMaker::ObjectMaker(const Field& field, const nb::callable& converter)
    : type_(field.type),
      name_(field.name.data(), field.name.size()),
      children_(of(type_.children, converter)) {
  if (type_.id >= TypeId::Decimal && type_.id <= TypeId::Duration) {
    convert_ = converter(nb::str(type_.to_string().c_str()));
  }
}

std::vector<ObjectMaker> ObjectMaker::of(const std::vector<Field>& fields,
                                         const nb::callable& converter) {
  std::vector<ObjectMaker> makers;
  makers.reserve(fields.size());
  for (const Field& field : fields) makers.emplace_back(field, converter);
  return makers;
}

nb::object ObjectMaker::make(const Value& value) const {
  switch (value.kind()) {
    case Value::Kind::Bool:
      return nb::bool_(value.boolean());
    case Value::Kind::Integer: {
      const Int128 number = value.integer();
      nb::int_ made = number < 0 ? nb::int_(static_cast<int64_t>(number))
                                 : nb::int_(static_cast<uint64_t>(number));
      return convert_.is_valid() ? convert_(made) : std::move(made);
    }
    case Value::Kind::Real:
      return nb::float_(value.real());
    case Value::Kind::Decimal:
      return convert_(
          nb::str(fmt::format("{}E{}", value.integer(), -value.decimal().scale).c_str()));
    case Value::Kind::Text:
      if (type_.id == TypeId::String) return nb::str(value.text().data(), value.text().size());
      return to_bytes(value.text());
    default:
      return nb::none();
  }
}

nb::object ObjectMaker::make(const Column& column, size_t row) const {
  if (column.is_null(row)) return nb::none();
  if (!type_.is_nested()) return make(scalar_at(type_, column, row));
  if (type_.id == TypeId::Record) return make_dict(children_, column.children, row);
  if (type_.has_item_offsets()) {
    return make_list(column.children[0], column.first_item(row), column.first_item(row + 1));
  }
  const auto size = static_cast<size_t>(type_.size);
  return make_list(column.children[0], row * size, (row + 1) * size);
}

nb::list ObjectMaker::make_list(const Column& items, size_t begin, size_t end) const {
  const ObjectMaker& item = children_[0];
  nb::list list;
  for (size_t i = begin; i < end; ++i) {
    if (type_.id == TypeId::Map) {
      list.append(nb::make_tuple(item.children_[0].make(items.children[0], i),
                                 item.children_[1].make(items.children[1], i)));
    } else {
      list.append(item.make(items, i));
    }
  }
  return list;
}

nb::dict ObjectMaker::make_dict(const std::vector<ObjectMaker>& fields,
                                const std::vector<Column>& columns, size_t row) {
  nb::dict dict;
  for (size_t i = 0; i < fields.size(); ++i)
    dict[fields[i].name_] = fields[i].make(columns[i], row);
  return dict;
}

}  // namespace zebra::python
