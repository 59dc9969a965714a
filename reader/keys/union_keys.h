#pragma once

#include "format/key/key_order.h"
#include "reader/open_union.h"

namespace zebra {

// The order that all of the tables share. Throws InvalidArgument if there is none, or this process
// lacks its comparator.
const KeyOrder& key_order(const OpenUnion& source);

[[noreturn]] void refuse_unsorted(const OpenUnion& source);

}  // namespace zebra
