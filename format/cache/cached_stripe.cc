#include "format/cache/cached_stripe.h"

#include "format/base/ordinal.h"
#include "format/nest/window.h"

namespace zebra {
namespace {

// Most reads are of one short list, and this spares them from growing.
constexpr size_t kBytesReserved = 256;

}  // namespace

void CachedStripe::expect(const StoredNode& node, size_t first) {
  Prefetcher prefetcher;
  add_columns(node, first, prefetcher);
  prefetcher.run();
}

void CachedStripe::add_columns(const StoredNode& node, size_t row, Prefetcher& prefetcher) const {
  if (node.is_absent) return;
  if (node.column) return prefetcher.add(part_.find_chunk(*node.column, index_), row);
  if (node.type().id != TypeId::Record) return;
  for (const StoredNode& field : node.children) add_columns(field, row, prefetcher);
}

bool CachedStripe::may_have_nulls(size_t column) {
  return part_.directory(column)[index_].null_count != 0;
}

Column CachedStripe::read(size_t column, size_t first, const Selection& wanted) {
  const CachedChunk& chunk = part_.chunk(column, index_);
  Column values;
  if (is_text(layout().column(column).field->type)) {
    values.values.reserve(kBytesReserved);
    values.offsets.reserve((wanted.count + 1) * sizeof(uint32_t));
    values.offsets.push(uint32_t{0});
  }
  for_each_run(wanted, [&](size_t begin, size_t end) {
    const RowRange rows = {first + begin, first + end};
    chunk.read({&rows, 1}, values, bytes_left_);
  });
  return values;
}

void CachedStripe::fail(size_t column, std::string_view problem) {
  part_.chunk(column, index_).fail(problem);
}

}  // namespace zebra
