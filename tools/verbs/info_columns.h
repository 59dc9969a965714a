#pragma once

#include <string>
#include <vector>

#include "zebra/info.h"
#include "zebra/schema.h"

// The columns of `zebra info`. An open table has no `figures`.

namespace zebra::cli {

std::string columns_text(const Schema& schema, const std::vector<ColumnInfo>& figures);
std::string columns_json(const std::vector<Field>& fields, const std::vector<ColumnInfo>& figures);

}  // namespace zebra::cli
