#include "format/file/part_writer.h"

#include <algorithm>
#include <deque>
#include <numeric>

#include "format/column/text_column.h"
#include "format/file/stripe_encoder.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

constexpr size_t kMinStripeBytes = size_t{64} << 10;
constexpr size_t kMaxStripeBytes = kMaxChunkBytes / 2;  // A size may be only an estimate.

// Encoding holds the rows, a copy or codes of them, and the result.
constexpr size_t kMemoryPerStripeByte = 2;
// Small chunks lie on the heap, where what one thread frees is of no use to the next.
constexpr size_t kMemoryPerChunk = 6 << 10;
constexpr size_t kStripesInBudget = 4;

// Fewer rows than this are copied at once, since holding on to a batch has a cost for each column.
constexpr size_t kLeastRowsBorrowed = 256;
constexpr size_t kMostRowsCopiedTogether = 8192;

std::vector<Codec> codecs_of(const std::vector<GroupOutput>& outputs) {
  std::vector<Codec> codecs(outputs.size());
  std::ranges::transform(outputs, codecs.begin(), &GroupOutput::codec);
  return codecs;
}

}  // namespace

struct PartWriter::Impl {
  Impl(std::shared_ptr<const PartLayout> table, std::vector<GroupOutput> groups,
       const Options& options)
      : layout(std::move(table)),
        schema(layout->schema()),
        stripe_bytes(std::clamp(options.memory_budget / kStripesInBudget / kMemoryPerStripeByte,
                                kMinStripeBytes, kMaxStripeBytes)),
        encoder(*layout, codecs_of(groups), 2 * stripe_bytes, resolve_threads(options.threads)),
        encoded(options.threads) {
    const size_t stripe_memory =
        kMemoryPerStripeByte * stripe_bytes + kMemoryPerChunk * layout->num_columns();
    const size_t affordable =
        (options.memory_budget - std::min(options.memory_budget, stripe_bytes)) / stripe_memory;
    window = std::clamp<size_t>(affordable, 1, encoded.threads() == 1 ? 1 : encoded.threads() + 1);
    for (GroupOutput& group : groups) {
      files.emplace_back(std::move(group.file), group.file_id,
                         layout->groups()[files.size()].size());
    }
  }

  size_t cost(const ArrowBatch& batch, size_t first, size_t count) const {
    // Codes take four bytes a value, however narrow the type.
    return std::max(batch.estimate_bytes(first, count), count * 4 * schema.fields.size());
  }

  // How many of the rows from `first` on go into the open stripe. At least one if it is empty.
  size_t rows_that_fit(const ArrowBatch& batch, size_t first) const {
    const size_t room = stripe_bytes - std::min(stripe_bytes, open_bytes);
    size_t too_many = std::min(kMaxStripeRows - open_rows, batch.num_rows() - first);
    if (cost(batch, first, too_many) <= room) return too_many;
    size_t fit = open_rows == 0 ? 1 : 0;
    while (too_many > fit + 1) {
      const size_t middle = std::midpoint(fit, too_many);
      (cost(batch, first, middle) <= room ? fit : too_many) = middle;
    }
    // End on a whole page, unless that leaves the stripe much too small.
    const size_t excess = (open_rows + fit) % kMaxPageRows;
    return excess < fit && 4 * excess < open_rows + fit ? fit - excess : fit;
  }

  void append(const ArrowBatch& batch) {
    for (size_t first = 0; first < batch.num_rows();) {
      const size_t count = rows_that_fit(batch, first);
      if (count != 0) take({batch, first, count});
      open_rows += count;
      open_bytes += cost(batch, first, count);
      num_rows += count;
      first += count;
      if (first < batch.num_rows() || open_rows == kMaxStripeRows) end_stripe();
    }
  }

  void take(const BatchRows& rows) {
    if (rows.count >= kLeastRowsBorrowed ||
        rows.batch.plain_bytes(rows.first, rows.count) > stripe_bytes) {
      end_copied();
      open.push_back(rows);
      return;
    }
    for (size_t i = 0; i < schema.fields.size(); ++i) {
      if (copied.columns.size() == i) copied.columns.push_back(empty_column(schema.fields[i].type));
      rows.batch.append_to(copied.columns[i], i, rows.first, rows.count);
    }
    copied.num_rows += rows.count;
    if (copied.num_rows < kMostRowsCopiedTogether) return;
    Batch next;  // It is likely to fill up too, and then need not grow.
    for (size_t i = 0; i < schema.fields.size(); ++i) {
      next.columns.push_back(empty_column(schema.fields[i].type));
      next.columns[i].values.reserve(copied.columns[i].values.size() / 16 * 17);
    }
    end_copied();
    copied = std::move(next);
  }

  void end_copied() {
    const size_t count = copied.num_rows;
    if (count != 0)
      open.push_back({ArrowBatch::trusted(schema, std::exchange(copied, {})), 0, count});
  }

  void end_stripe(bool is_last = false) {
    end_copied();
    if (open.empty()) return;
    const std::vector<BatchRows>* rows = &in_progress.emplace_back(std::exchange(open, {}));
    open_rows = open_bytes = 0;
    encoded.push([this, rows] { return encoder.encode(*rows); }, is_last);
    while (!encoded.empty() && (encoded.size() >= window || encoded.ready())) write_oldest();
  }

  void write_oldest() {
    std::vector<EncodedStripe> stripes = encoded.pop();
    in_progress.pop_front();
    for (EncodedStripe& stripe : stripes) {
      for (size_t i = 0; i < files.size(); ++i)
        files[i].write_stripe(stripe.rows, stripe.groups[i]);
    }
  }

  const std::shared_ptr<const PartLayout> layout;
  const Schema& schema;
  const size_t stripe_bytes;
  const StripeEncoder encoder;
  size_t window;
  std::vector<FileWriter> files;
  uint64_t num_rows = 0;

  // The stripe that is being filled: `open`, and then `copied`.
  std::vector<BatchRows> open;
  Batch copied;
  size_t open_rows = 0;
  size_t open_bytes = 0;

  // Tasks only borrow their rows, so that a producer's release callback runs on the caller's
  // thread.
  std::deque<std::vector<BatchRows>> in_progress;
  OrderedTasks<std::vector<EncodedStripe>> encoded;
};

PartWriter::PartWriter(std::shared_ptr<const PartLayout> layout, std::vector<GroupOutput> groups,
                       const Options& options)
    : impl_(std::make_unique<Impl>(std::move(layout), std::move(groups), options)) {}

PartWriter::~PartWriter() = default;

void PartWriter::append(const ArrowBatch& batch) { impl_->append(batch); }

uint64_t PartWriter::num_rows() const { return impl_->num_rows; }

std::vector<uint64_t> PartWriter::finish() {
  impl_->end_stripe(/*is_last=*/true);
  while (!impl_->encoded.empty()) impl_->write_oldest();
  std::vector<uint64_t> sizes;
  sizes.reserve(impl_->files.size());
  for (FileWriter& file : impl_->files) sizes.push_back(file.finish());
  return sizes;
}

}  // namespace zebra
