#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "zebra/batch.h"
#include "zebra/value.h"

// Scalars as HBase's `Bytes.toBytes` writes them; spec/keys.md extends that to every type.

namespace zebra {

// The size of every value of `type` in this form, or 0 if it varies.
size_t cell_width(const Type& type);

// Requires that the row is not null.
void append_cell_bytes(const Type& type, const Column& column, size_t row, std::string& out);

// Each row's form, as a Bytes column without nulls. That of a null row means nothing. A String or
// Bytes column is its own form, and need not be copied by this. `cells` gives its memory.
Column to_cell_bytes(const Type& type, const Column& column, Column cells = {});

// The ordinal (ordinal.h) of the value that has exactly this form, if there is one. Requires a type
// with ordinals.
std::optional<Int128> ordinal_of_cell_bytes(const Type& type, std::string_view bytes);

// The same as a Value, for any scalar type. A text points into `bytes`.
std::optional<Value> value_of_cell_bytes(const Type& type, std::string_view bytes);

// Appends the low `width` bytes of `number`, highest first.
void append_big_endian(UInt128 number, size_t width, std::string& out);

// Requires at most 16 bytes.
UInt128 read_big_endian(std::string_view bytes);

}  // namespace zebra
