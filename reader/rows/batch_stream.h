#pragma once

#include <cstdint>
#include <optional>

#include "reader/merge/merge.h"
#include "zebra/scan.h"

namespace zebra {

// Hands `rows` to a user, up to `limit` of them.
BatchStream make_stream(Schema schema, BatchSource rows, std::optional<uint64_t> limit = {});

}  // namespace zebra
