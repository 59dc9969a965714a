#pragma once

#include "meta/stored/flat.h"
#include "zebra/schema.h"

namespace zebra {

using StoredPairs = flatbuffers::Vector<Offset<stored::Pair>>;

Offset<StoredPairs> write_metadata(Builder& builder, const Metadata& metadata);
Metadata read_metadata(const StoredPairs& pairs);

Offset<stored::Fields> write_fields(Builder& builder, const std::vector<Field>& fields);
// Throws Corruption, or UnsupportedFormat for a type from a later version.
std::vector<Field> read_fields(const stored::Fields& fields);

}  // namespace zebra
