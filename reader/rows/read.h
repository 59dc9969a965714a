#pragma once

#include <memory>
#include <vector>

#include "format/schema/selector.h"
#include "reader/open_union.h"
#include "zebra/scan.h"

namespace zebra {

struct Explanation;

// The columns of the scan's rows: the row ID if it asks for that, and then its projection.
std::vector<Selector> output_columns(const OpenUnion& source, const Scan& scan);

// `Reader::read`. Unless `explanation` is null, it is complete once the stream has ended.
BatchStream read_scan(const std::shared_ptr<const OpenUnion>& source, const Scan& scan,
                      const std::shared_ptr<Explanation>& explanation);

}  // namespace zebra
