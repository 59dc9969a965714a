#include "format/file/stripe_encoder.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "format/base/ordinal.h"
#include "format/column/check_column.h"
#include "format/column/text_column.h"
#include "format/encoding/find_predictions.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

// Waking a thread takes as long as encoding about this many values.
constexpr size_t kLeastValuesForThreads = 20'000;

}  // namespace

StripeEncoder::StripeEncoder(Schema schema, std::vector<Group> groups, size_t max_text_bytes,
                             size_t threads)
    : schema_(std::move(schema)),
      groups_(std::move(groups)),
      max_text_bytes_(max_text_bytes),
      threads_(threads),
      memories_(schema_.fields.size()) {}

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
  for (const Group& group : groups_) {
    std::optional<std::vector<EncodedChunk>> chunks = encode_group(group, rows, first, count);
    if (!chunks) {
      stripe.groups.clear();
      encode_range(rows, first, count / 2, out);
      return encode_range(rows, first + count / 2, count - count / 2, out);
    }
    stripe.groups.push_back(std::move(*chunks));
  }
  out.push_back(std::move(stripe));
}

std::optional<std::vector<EncodedChunk>> StripeEncoder::encode_group(
    const Group& group, const std::vector<BatchRows>& rows, size_t first, size_t count) const {
  const size_t num_columns = group.columns.size();
  const size_t threads = num_columns * count >= kLeastValuesForThreads ? threads_ : 1;
  std::vector<EncodedChunk> chunks(num_columns);
  std::vector<std::optional<ChunkWriter>> writers(num_columns);
  std::vector<CodedEncoder*> coded(num_columns);
  // Text is the slowest, so it starts first.
  std::vector<size_t> order(num_columns);
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::partition(order,
                         [&](size_t i) { return is_text(schema_.fields[group.columns[i]].type); });
  std::atomic<bool> too_large = false;
  parallel_for(num_columns, threads, [&](size_t turn) {
    const size_t i = order[turn];
    const size_t column = group.columns[i];
    std::optional<Column> values = too_large ? std::nullopt : gather(column, rows, first, count);
    if (!values) {
      too_large = true;
      return;
    }
    ChunkWriter& writer = writers[i].emplace(schema_.fields[column].type, std::move(*values),
                                             group.codec, memories_[column]);
    coded[i] = writer.coded();
    if (coded[i] != nullptr) return;
    chunks[i] = writer.finish({});  // While its values are still in the cache.
    writers[i].reset();
  });
  if (too_large) return std::nullopt;

  const std::vector<Prediction> predictions = predict_columns(coded, count);
  parallel_for(num_columns, threads, [&](size_t i) {
    if (writers[i]) chunks[i] = writers[i]->finish(predictions[i]);
    writers[i].reset();
  });
  return chunks;
}

std::optional<Column> StripeEncoder::gather(size_t column, const std::vector<BatchRows>& rows,
                                            size_t first, size_t count) const {
  const Type& type = schema_.fields[column].type;
  Column values = empty_column(type);
  if (type.has_text_offsets()) values.offsets.reserve((count + 1) * sizeof(uint32_t));
  if (type.width() != 0) values.values.reserve(count * type.width());
  for (const BatchRows& each : rows) {
    const size_t skipped = std::min(first, each.count);
    const size_t taken = std::min(each.count - skipped, count - values.length);
    first -= skipped;
    if (taken == 0) continue;
    if (count == 1) {
      each.batch.append_to(values, column, each.first + skipped, taken);
    } else if (!each.batch.try_append_to(values, column, each.first + skipped, taken,
                                         max_text_bytes_)) {
      return std::nullopt;
    }
  }
  // Arrow promises UTF-8, but not every producer keeps the promise. Here the text is in the cache.
  if (type.id == TypeId::String) naming_column(schema_.fields[column], [&] { check_utf8(values); });
  return values;
}

}  // namespace zebra
