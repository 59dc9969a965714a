#pragma once

#include "format/base/bytes.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

// A column in a spill file: its buffers as they are, but with integers and offsets cut to the bytes
// that they need. That is as fast as copying; a real encoding would cost more than the disk does.

namespace zebra {

void pack_column(const Type& type, const Column& column, Buffer& out);

// Only for bytes that this process packed.
Column unpack_column(const Type& type, size_t rows, ByteReader& in);

}  // namespace zebra
