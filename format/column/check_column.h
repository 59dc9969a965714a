#pragma once

#include <cstddef>
#include <functional>

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// Throws InvalidArgument, without naming the column, unless it is a sound column of `rows` values:
// buffers that are large enough, a true count of nulls, offsets that ascend, decimals within their
// precision, and strings in UTF-8, at every level.
void check_column(const Type& type, const Column& column, size_t rows);

// Two of those checks alone: for a Decimal column, for a String column, and for all strings within
// any column.
void check_precision(const Type& type, const Column& column);
void check_utf8(const Column& column);
void check_utf8(const Type& type, const Column& column);

// Runs `check`, and adds the name of `field` to its InvalidArgument.
void naming_column(const Field& field, const std::function<void()>& check);

}  // namespace zebra
