#include "reader/splits/row_weights.h"

#include <algorithm>
#include <cmath>

#include "format/scan/bound_columns.h"
#include "reader/keys/cached_table.h"

namespace zebra {
namespace {

constexpr double kLeastBytesOfRow = 1.0 / 64;

}  // namespace

RowWeights::RowWeights(const OpenUnion& source, std::span<const Selector> columns) {
  for (const auto& table : source.tables) {
    std::vector<size_t> stored;
    for (const StoredNode& node : bind_columns(columns, *table->layout)) node.list_columns(stored);
    const CachedTable& parts = cached_table(*table);
    if (stored.empty() && parts.num_parts() != 0) add(table->manifest.num_rows(), 0);
    for (size_t index = 0; !stored.empty() && index < parts.num_parts(); ++index) {
      const Cache::Pin pin(parts.cache());
      const CachedPart& part = parts.part(index);
      const std::vector<uint64_t>& starts = part.stripe_starts(stored[0]);
      for (size_t stripe = 0; stripe + 1 < starts.size(); ++stripe) {
        uint64_t bytes = 0;
        for (const size_t column : stored) {
          const ChunkEntry& entry = part.directory(column)[stripe];
          bytes += entry.pages_size + entry.head_size;
        }
        add(starts[stripe + 1] - starts[stripe], bytes);
      }
    }
  }
}

void RowWeights::add(uint64_t rows, uint64_t bytes) {
  row_ids_.push_back(row_ids_.back() + rows);
  bytes_.push_back(bytes_.back() + std::max(static_cast<double>(bytes),
                                            static_cast<double>(rows) * kLeastBytesOfRow));
}

double RowWeights::bytes_before(uint64_t row_id) const {
  if (row_id == row_ids_.back()) return total();
  const size_t i = start_holding(row_ids_, row_id);
  return std::lerp(bytes_[i], bytes_[i + 1],
                   static_cast<double>(row_id - row_ids_[i]) /
                       static_cast<double>(row_ids_[i + 1] - row_ids_[i]));
}

uint64_t RowWeights::row_at(double bytes) const {
  const auto i = static_cast<size_t>(std::upper_bound(bytes_.begin() + 1, bytes_.end() - 1, bytes) -
                                     bytes_.begin() - 1);
  const double share = (bytes - bytes_[i]) / (bytes_[i + 1] - bytes_[i]);
  const auto rows = static_cast<double>(row_ids_[i + 1] - row_ids_[i]);
  return std::min(row_ids_[i] + static_cast<uint64_t>(std::llround(share * rows)),
                  row_ids_.back() - 1);
}

}  // namespace zebra
