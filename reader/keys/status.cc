#include "reader/keys/key_index.h"
#include "reader/open_union.h"

namespace zebra {
namespace {

uint64_t live_bytes(const OpenTable& table) {
  uint64_t bytes = 0;
  for (size_t number = 0; number < table.manifest.num_parts(); ++number) {
    const PartSource part = table.manifest.part(number);
    for (size_t group = 0; group < part.files.size(); ++group) {
      if (!table.layout->is_dropped(group)) bytes += part.files[group].size;
    }
  }
  return bytes;
}

void find_ends(const OpenUnion& source, ReaderStatus& status) {
  const KeyOrder order(source.schema(), *source.sort());
  std::optional<KeyValues> first;
  std::optional<KeyValues> last;
  for (const auto& table : source.tables) {
    const uint64_t rows = table->manifest.num_rows();
    if (rows == 0) continue;
    const KeyValues low = KeyIndex(*table).key_at(0, order.terms().size());
    const KeyValues high = KeyIndex(*table).key_at(rows - 1, order.terms().size());
    if (!first || order.compare(low, *first) < 0) first = low;
    if (!last || order.compare(high, *last) >= 0) last = high;
  }
  status.first_key = order.to_key(*first);
  status.last_key = order.to_key(*last);
}

}  // namespace

ReaderStatus BasicTable::Reader::status() const {
  ReaderStatus status = {.num_rows = source_->num_rows()};
  for (const auto& table : source_->tables) status.bytes += live_bytes(*table);
  if (source_->sort() && status.num_rows != 0) find_ends(*source_, status);
  return status;
}

}  // namespace zebra
