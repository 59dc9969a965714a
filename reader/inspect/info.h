#pragma once

#include "reader/open_union.h"
#include "zebra/info.h"

namespace zebra {

// `Reader::info`. It reads metadata and no page.
TableInfo describe_tables(const OpenUnion& source);

}  // namespace zebra
