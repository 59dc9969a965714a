#pragma once

#include <string>

#include "tools/serve/limits.h"
#include "zebra/options.h"

namespace zebra::cli {

// Serves the tables in `folder` over HBase's Thrift1 protocol, with a thread for each connection,
// until the process ends. Port 0 is any free one. Throws only if it cannot start.
[[noreturn]] void serve(const std::string& folder, const std::string& host, int port,
                        const Limits& limits, const Options& options);

}  // namespace zebra::cli
