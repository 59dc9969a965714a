#include "format/key/key_samples.h"

#include "format/column/pick_rows.h"

namespace zebra {

Column KeySamples::pick(const Type& type, const Column& column) const {
  std::vector<RowRef> picks(size());
  for (size_t i = 0; i < picks.size(); ++i) {
    picks[i] = {0, static_cast<uint32_t>(row(i))};
  }
  const Column* source = &column;
  return pick_column(type, {&source, 1}, picks);
}

}  // namespace zebra
