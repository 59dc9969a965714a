#pragma once

#include <memory>

#include "reader/open_union.h"
#include "zebra/scan.h"

namespace zebra {

struct Explanation;

// `Reader::read`. Unless `explanation` is null, it is complete once the stream has ended.
BatchStream read_scan(const std::shared_ptr<const OpenUnion>& source, const Scan& scan,
                      const std::shared_ptr<Explanation>& explanation);

}  // namespace zebra
