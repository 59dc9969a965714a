#pragma once

#include "meta/stored/flat.h"
#include "zebra/schema.h"

namespace zebra {

using StoredPairs = flatbuffers::Vector<Offset<stored::Pair>>;

Offset<StoredPairs> write_metadata(Builder& builder, const Metadata& metadata);

Offset<stored::Fields> write_fields(Builder& builder, const std::vector<Field>& fields);

// Throws Corruption, or UnsupportedFormat for a type from a later version.
Schema read_schema(const stored::Fields& fields, const StoredPairs& metadata, size_t stored_size);

}  // namespace zebra
