#include "format/schema/nested.h"

#include <algorithm>
#include <utility>

namespace zebra {

Type list_of(Type item) {
  Type list{.id = TypeId::List};
  list.children.push_back({"item", std::move(item)});
  return list;
}

Type map_of(Type key, Type value) {
  Type entry{.id = TypeId::Record};
  entry.children.push_back({"key", std::move(key), false});
  entry.children.push_back({"value", std::move(value)});
  Type map{.id = TypeId::Map};
  map.children.push_back({"entries", std::move(entry), false});
  return map;
}

bool same_values(const Type& a, const Type& b) {
  if (!a.is_nested()) return a == b;
  if (a.id != b.id || a.size != b.size) return false;
  if (a.id == TypeId::Map) {
    return map_key(a).type == map_key(b).type && same_values(map_value(a).type, map_value(b).type);
  }
  return std::ranges::equal(a.children, b.children, [&](const Field& left, const Field& right) {
    return (a.id != TypeId::Record || left.name == right.name) &&
           same_values(left.type, right.type);
  });
}

}  // namespace zebra
