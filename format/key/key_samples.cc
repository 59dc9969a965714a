#include "format/key/key_samples.h"

#include "format/key/pick_rows.h"

namespace zebra {

Column sample_keys(const Type& type, const Column& column) {
  std::vector<RowRef> picks(num_samples(column.length));
  for (size_t i = 0; i < picks.size(); ++i) {
    picks[i] = {0, static_cast<uint32_t>(sampled_row(i, column.length))};
  }
  const Column* source = &column;
  return pick_column(type, {&source, 1}, picks);
}

}  // namespace zebra
