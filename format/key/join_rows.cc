#include "format/key/join_rows.h"

#include "format/column/pick_rows.h"

namespace zebra {
namespace {

template <typename Piece, typename Pick>
Piece join(std::vector<Piece>& pieces, size_t Piece::* length, Pick pick) {
  if (pieces.size() == 1) return std::move(pieces[0]);
  std::vector<const Piece*> sources;
  std::vector<RowRef> picks;
  for (const Piece& piece : pieces) {
    const auto source = static_cast<uint32_t>(sources.size());
    for (uint32_t row = 0; row < piece.*length; ++row) picks.push_back({source, row});
    sources.push_back(&piece);
  }
  return picks.empty() ? std::move(pieces[0]) : pick(sources, picks);
}

}  // namespace

Column join_columns(const Type& type, std::vector<Column> pieces) {
  return join(pieces, &Column::length, [&](const auto& sources, const auto& picks) {
    return pick_column(type, sources, picks);
  });
}

Batch join_batches(const Schema& schema, std::vector<Batch> pieces) {
  return join(pieces, &Batch::num_rows, [&](const auto& sources, const auto& picks) {
    return pick_rows(schema, sources, picks);
  });
}

}  // namespace zebra
