#include "zebra/cursor.h"

#include <algorithm>
#include <exception>

#include "reader/keys/key_ranges.h"
#include "reader/keys/union_fetcher.h"
#include "reader/latest/latest.h"
#include "reader/rows/read.h"
#include "reader/rows/row_stream.h"

namespace zebra {
namespace {

// A cursor often seeks again soon. So it starts through the cache, in growing steps, and only then
// pays for starting a scan.
constexpr size_t kFirstStep = 8;
constexpr size_t kLastStep = 4096;

// Removes up to `count` rows from the front or, one by one, from the back.
std::vector<RowRange> take_next(RowRanges& rows, size_t count, bool reversed) {
  std::vector<RowRange> taken;
  while (count != 0 && !rows.empty()) {
    RowRange& range = reversed ? rows.back() : rows.front();
    const uint64_t size = reversed ? 1 : std::min<uint64_t>(count, range.size());
    const uint64_t first = reversed ? --range.end : std::exchange(range.begin, range.begin + size);
    taken.push_back({first, first + size});
    count -= size;
    if (range.size() == 0) rows.erase(reversed ? rows.end() - 1 : rows.begin());
  }
  return taken;
}

}  // namespace

struct Cursor::Impl {
  Impl(std::shared_ptr<const OpenUnion> opened, const Scan& wanted, std::vector<Selector> columns)
      : source(std::move(opened)), scan(wanted), fetcher(*source, columns) {
    all = plan_rows(*source, scan);
    all.columns = std::move(columns);
    begin(all);
    load();
  }

  // The part of the scan between those bounds.
  RowQuery part(const Scan& bounds) const {
    const std::vector<RowRanges> rows = rows_in_bounds(*source, bounds);
    RowQuery query = all;
    for (size_t i = 0; i < rows.size(); ++i)
      query.tables[i].rows = intersect(query.tables[i].rows, rows[i]);
    return query;
  }

  void begin(RowQuery query) {
    unread = std::move(query);
    stream = nullptr;
    step = kFirstStep;
  }

  std::optional<Batch> read() {
    if (stream) return stream();
    const auto has_rows = [](const TableRows& table) { return !table.rows.empty(); };
    const auto tables = std::ranges::count_if(unread.tables, has_rows);
    if (tables == 0 && !scan.latest) return std::nullopt;
    if (tables == 1 && step <= kLastStep && scan.where.empty() && !scan.latest) {
      if (std::optional<Batch> few = read_few(std::ranges::find_if(unread.tables, has_rows)))
        return few;
    }
    stream = scan.latest ? stream_latest(source, unread, scan.where) : stream_rows(source, unread);
    return stream();
  }

  // Nothing if they are too large.
  std::optional<Batch> read_few(std::vector<TableRows>::iterator table) {
    RowRanges rest = table->rows;
    Batch few;
    try {
      fetcher.table(static_cast<size_t>(table - unread.tables.begin()))
          .fetch(take_next(rest, step, scan.reversed), few);
    } catch (const TooMuchText&) {
      return std::nullopt;
    }
    table->rows = std::move(rest);
    step = 8 * batch_bytes(few) < source->options.memory_budget / 4 ? 8 * step : SIZE_MAX;
    return few;
  }

  // Goes to the first row of the next batch, and returns whether that was before `then`.
  bool load() {
    row = 0;
    try {
      batch = read();
      if (batch || !then) return batch.has_value();
      begin(*std::exchange(then, std::nullopt));
      batch = read();
      return false;
    } catch (const Error&) {
      batch.reset();
      failure = std::current_exception();
      throw;
    }
  }

  bool can_move() const {
    if (failure) std::rethrow_exception(failure);
    return batch.has_value();
  }

  const std::shared_ptr<const OpenUnion> source;
  const Scan scan;
  const UnionFetcher fetcher;
  RowQuery all;

  RowQuery unread;
  size_t step = 0;
  BatchSource stream;  // Once there is one, it gives all of `unread`.
  std::optional<RowQuery> then;
  std::optional<Batch> batch;
  size_t row = 0;
  std::exception_ptr failure;
};

Cursor::Cursor(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Cursor::Cursor(Cursor&&) noexcept = default;
Cursor& Cursor::operator=(Cursor&&) noexcept = default;
Cursor::~Cursor() = default;

const Schema& Cursor::schema() const { return impl_->fetcher.schema(); }
bool Cursor::at_end() const { return !impl_->batch; }
const Batch& Cursor::batch() const { return *impl_->batch; }
size_t Cursor::row() const { return impl_->row; }

bool Cursor::advance() {
  if (impl_->can_move() && ++impl_->row == impl_->batch->num_rows) impl_->load();
  return !at_end();
}

bool Cursor::seek_to(const Key& key) {
  if (!impl_->can_move()) return false;
  const bool reversed = impl_->scan.reversed;
  RowQuery beyond = impl_->part({.start = key, .include_start = false, .reversed = reversed});
  const bool is_open = key.is_bytes() && key.bytes().empty();
  impl_->begin(
      is_open
          ? RowQuery{.tables = std::vector<TableRows>(beyond.tables.size())}
          : impl_->part({.start = key, .stop = key, .include_stop = true, .reversed = reversed}));
  impl_->then = std::move(beyond);
  return impl_->load();
}

void Cursor::seek_to_end() {
  impl_->stream = nullptr;
  impl_->batch.reset();
}

Cursor BasicTable::Reader::cursor(const Scan& scan) const {
  if (scan.limit || scan.filter || !scan.cells.empty() || scan.versions || scan.time_range ||
      scan.batch) {
    throw InvalidArgument("a cursor takes no limit, and nothing that speaks of cells");
  }
  return Cursor(std::make_unique<Cursor::Impl>(source_, scan, output_columns(*source_, scan)));
}

}  // namespace zebra
