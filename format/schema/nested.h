#pragma once

#include "zebra/schema.h"

namespace zebra {

// These give their parts the names that Arrow does: item; entries, key and value.
Type list_of(Type item);
Type map_of(Type key, Type value);

// Require a Map.
inline const Field& map_key(const Type& map) { return map.children[0].type.children[0]; }
inline const Field& map_value(const Type& map) { return map.children[0].type.children[1]; }

// Whether a Column of one type is also one of the other. Within them, only the names of record
// fields matter: not those of list items and map entries, nor nullability, metadata or Arrow's flag
// for sorted keys.
bool same_values(const Type& a, const Type& b);

}  // namespace zebra
