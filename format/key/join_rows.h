#pragma once

#include <vector>

#include "zebra/batch.h"
#include "zebra/schema.h"

namespace zebra {

// All rows of each piece in turn. There must be a piece.
Column join_columns(const Type& type, std::vector<Column> pieces);
Batch join_batches(const Schema& schema, std::vector<Batch> pieces);

}  // namespace zebra
