#include "format/key/key_runs.h"

#include "format/key/key_prefixes.h"

namespace zebra {

std::vector<uint32_t> find_runs(const RowOrder& order, const Batch& batch) {
  const KeyPrefixes prefixes(order, batch, KeyPrefixes::Scope::OneBatch);
  const UInt128* prefix = prefixes.data();
  const bool exact = prefixes.exact();
  std::vector<uint32_t> starts(batch.num_rows + 1);
  size_t runs = batch.num_rows == 0 ? 0 : 1;
  for (uint32_t row = 1; row < batch.num_rows; ++row) {
    bool differs = prefix[row] != prefix[row - 1];
    if (!exact && !differs) differs = order.compare(batch, row - 1, batch, row) != 0;
    starts[runs] = row;
    runs += differs ? 1 : 0;
  }
  starts[runs] = static_cast<uint32_t>(batch.num_rows);
  starts.resize(runs + 1);
  return starts;
}

}  // namespace zebra
