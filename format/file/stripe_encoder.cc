#include "format/file/stripe_encoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "format/base/ordinal.h"
#include "format/column/check_column.h"
#include "format/column/text_column.h"
#include "format/encoding/find_predictions.h"
#include "format/file/key_chunks.h"
#include "format/nest/shred.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

// Waking a thread takes as long as encoding about this many values.
constexpr size_t kLeastValuesForThreads = 20'000;

}  // namespace

StripeEncoder::StripeEncoder(const PartLayout& layout, std::vector<Codec> codecs,
                             size_t max_text_bytes, size_t threads)
    : layout_(layout),
      codecs_(std::move(codecs)),
      max_text_bytes_(max_text_bytes),
      threads_(threads),
      memories_(layout.num_columns()) {
  for (size_t i = 0; i < layout.schema().fields.size(); ++i) {
    if (layout.schema().fields[i].type.is_nested()) nested_.emplace_back(i, layout.node(i));
  }
}

size_t StripeEncoder::threads_for(size_t values) const {
  return values >= kLeastValuesForThreads ? threads_ : 1;
}

std::vector<EncodedStripe> StripeEncoder::encode(const std::vector<BatchRows>& rows) const {
  size_t count = 0;
  for (const BatchRows& each : rows) count += each.count;
  std::vector<EncodedStripe> stripes;
  encode_range(rows, 0, count, stripes);
  return stripes;
}

void StripeEncoder::encode_range(const std::vector<BatchRows>& rows, size_t first, size_t count,
                                 std::vector<EncodedStripe>& out) const {
  EncodedStripe stripe = {.rows = count};
  Range range = {rows, first, count};
  bool fits = shred_nested(range);
  for (size_t group = 0; fits && group < codecs_.size(); ++group) {
    std::optional<std::vector<EncodedChunk>> chunks = encode_group(group, range);
    fits = chunks.has_value();
    if (fits) stripe.groups.push_back(std::move(*chunks));
  }
  if (fits && layout_.keys())
    add_key_chunks(layout_, gather_keys(range), codecs_, memories_, stripe);
  if (fits) return out.push_back(std::move(stripe));
  stripe.groups.clear();
  range.shredded.clear();
  encode_range(rows, first, count / 2, out);
  encode_range(rows, first + count / 2, count - count / 2, out);
}

// Returns false if a column is too large.
bool StripeEncoder::shred_nested(Range& range) const {
  if (nested_.empty()) return true;
  range.shredded.resize(layout_.num_columns());
  std::atomic<bool> fits = true;
  parallel_for(nested_.size(), threads_for(layout_.num_columns() * range.count), [&](size_t i) {
    const StoredNode& node = nested_[i].second;
    std::optional<Column> values = fits ? gather(nested_[i].first, range) : std::nullopt;
    if (!values) {
      fits = false;
      return;
    }
    naming_column(*node.field, [&] { shred(node, std::move(*values), range.shredded); });
  });
  return fits;
}

// Nothing if the column is too large.
std::optional<Column> StripeEncoder::take_stored(size_t column, Range& range) const {
  const StoredColumn& stored = layout_.column(column);
  const bool is_nested = layout_.schema().fields[stored.top].type.is_nested();
  std::optional<Column> values =
      is_nested ? std::move(range.shredded[column]) : gather(stored.top, range);
  if (!values || (range.count > 1 &&
                  (values->length > kMaxChunkItems || values->values.size() > kMaxChunkBytes))) {
    return std::nullopt;
  }
  naming_column(*stored.field, [&] {
    if (values->length > kMaxRowItems || values->values.size() > kMaxColumnText) {
      throw InvalidArgument(
          fmt::format("one row has more than {} items, or 2 GiB of them", kMaxRowItems));
    }
    // Arrow promises these, but not every producer keeps them. Here the values are in the cache.
    if (stored.field->type.id == TypeId::Decimal) check_precision(stored.field->type, *values);
    if (stored.field->type.id == TypeId::String) check_utf8(*values);
  });
  return values;
}

std::optional<std::vector<EncodedChunk>> StripeEncoder::encode_group(size_t group,
                                                                     Range& range) const {
  const std::vector<size_t>& columns = layout_.groups()[group];
  const auto num_columns = static_cast<size_t>(std::ranges::count_if(columns, [&](size_t column) {
    return layout_.column(column).role < ColumnRole::KeySamples;
  }));
  const size_t threads = threads_for(num_columns * range.count);
  std::vector<EncodedChunk> chunks(num_columns);
  std::vector<std::optional<ChunkWriter>> writers(num_columns);
  std::vector<RowCodes> coded(num_columns);
  std::atomic<bool> too_large = false;
  const auto begin_chunk = [&](size_t i) {
    const size_t column = columns[i];
    const StoredColumn& stored = layout_.column(column);
    std::optional<Column> values = too_large ? std::nullopt : take_stored(column, range);
    if (!values) {
      too_large = true;
      return;
    }
    ChunkWriter& writer = writers[i].emplace(stored.field->type, std::move(*values), codecs_[group],
                                             memories_[column], threads_);
    if (stored.per_row) coded[i] = writer.row_codes();
    if (coded[i].codes != nullptr) return;
    chunks[i] = writer.finish({});  // While its values are still in the cache.
    writers[i].reset();
  };
  for_each_column(columns, num_columns, threads, begin_chunk);
  if (too_large) return std::nullopt;

  const std::vector<Prediction> predictions = predict_columns(coded, range.count);
  parallel_for(num_columns, threads, [&](size_t i) {
    if (writers[i]) chunks[i] = writers[i]->finish(predictions[i]);
    writers[i].reset();
  });
  return chunks;
}

// Calls `begin_chunk` with each position below `count` among `columns`, in a good order.
void StripeEncoder::for_each_column(const std::vector<size_t>& columns, size_t count,
                                    size_t threads,
                                    const std::function<void(size_t)>& begin_chunk) const {
  // Text is the slowest, so it starts first.
  std::vector<size_t> order(count);
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::partition(order,
                         [&](size_t i) { return is_text(layout_.column(columns[i]).field->type); });
  // A column's first chunk learns what the others use. Rather than wait for it, they go last.
  std::vector<uint8_t> is_put_off(count);
  parallel_for(count, threads, [&](size_t turn) {
    using enum ColumnMemory::FirstChunk;
    auto& first_chunk = memories_[columns[order[turn]]].first_chunk;
    auto state = NotBegun;
    is_put_off[turn] = !first_chunk.compare_exchange_strong(state, Begun) && state == Begun;
    if (is_put_off[turn] != 0) return;
    begin_chunk(order[turn]);
    first_chunk = Done;
  });
  std::vector<size_t> put_off;
  for (size_t turn = 0; turn < count; ++turn) {
    if (is_put_off[turn] != 0) put_off.push_back(order[turn]);
  }
  parallel_for(put_off.size(), threads, [&](size_t turn) { begin_chunk(put_off[turn]); });
}

std::vector<Column> StripeEncoder::gather_keys(const Range& range) const {
  std::vector<Column> keys;
  for (const KeyOrder::Term& term : layout_.keys()->order.terms())
    keys.push_back(*gather(term.column, range));
  return keys;
}

std::optional<Column> StripeEncoder::gather(size_t position, const Range& range) const {
  const Type& type = layout_.schema().fields[position].type;
  const size_t count = range.count;
  size_t first = range.first;
  Column values = empty_column(type);
  if (type.has_text_offsets()) values.offsets.reserve((count + 1) * sizeof(uint32_t));
  if (type.width() != 0) values.values.reserve(count * type.width());
  for (const BatchRows& each : range.rows) {
    const size_t skipped = std::min(first, each.count);
    const size_t taken = std::min(each.count - skipped, count - values.length);
    first -= skipped;
    if (taken == 0) continue;
    if (count == 1) {
      each.batch.append_to(values, position, each.first + skipped, taken);
    } else if (!each.batch.try_append_to(values, position, each.first + skipped, taken,
                                         max_text_bytes_)) {
      return std::nullopt;
    }
  }
  return values;
}

}  // namespace zebra
