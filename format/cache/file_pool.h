#pragma once

#include "format/file/part_source.h"

namespace zebra {

// The same file, but one that may be kept for long: of all such files of the process, only those
// read last are really open, up to a quarter of its limit. The others open again when they are
// read.
FileSource pooled(FileSource source);

}  // namespace zebra
