#include <algorithm>
#include <array>
#include <unordered_set>

#include "format/column/check_column.h"
#include "format/column/stored_form.h"
#include "format/scan/slice.h"
#include "reader/open_table.h"
#include "zebra/tasks.h"

namespace zebra {
namespace {

using Problems = std::vector<std::string>;

constexpr size_t kRowsAtOnce = 8 * kMaxPageRows;

// Returns whether `check` found no damage.
template <typename Check>
bool passes(Problems& problems, Check check) {
  try {
    check();
    return true;
  } catch (const Corruption& damage) {
    problems.emplace_back(damage.what());
    return false;
  }
}

// `values` holds the page's rows from `first` on.
void check_statistics(const OpenChunk& chunk, size_t page, const Column& values, size_t first) {
  const Statistics stored = chunk.head().statistics(page);
  const size_t present = values.null_count == 0
                             ? stored.rows
                             : count_bits(values.validity.data() + first / 8, stored.rows);
  require(stored.rows - present == stored.null_count, "its count of nulls is wrong");
  if (present == 0) return;
  for (size_t row = first; !stored.prefix.empty() && row < first + stored.rows; ++row) {
    require(chunk.stored_type().has_text_offsets() &&
                (values.is_null(row) || values.text(row).starts_with(stored.prefix)),
            "a value lacks the prefix of its statistics");
  }
  const Bounds found =
      find_bounds(chunk.stored_type(), values, first, stored.rows, stored.prefix.size());
  require(stored.bounds.contains(found) &&
              chunk.entry().bounds.contains(with_prefix(found, stored.prefix)),
          "a value lies outside its statistics");
}

void check_rows(const OpenStripe& stripe, size_t column, size_t first, size_t rows) {
  const OpenChunk& chunk = stripe.chunk(column);
  Column values = Slice(stripe).read(column, first, Selection::all(rows));
  const size_t page_rows = chunk.head().page_rows;
  for (size_t row = 0; row < rows; row += page_rows) {
    chunk.reading(first + row, std::min(page_rows, rows - row),
                  [&] { check_statistics(chunk, (first + row) / page_rows, values, row); });
  }
  chunk.reading(first, rows, [&] {
    from_stored_form(chunk.field().type, values);
    try {
      check_column(chunk.field().type, values, rows);
    } catch (const InvalidArgument& fault) {
      malformed(fault.what());
    }
  });
}

Problems check_chunk(const OpenStripe& stripe, size_t column) {
  Problems problems;
  const OpenChunk& chunk = stripe.chunk(column);
  if (chunk.all_null() || !passes(problems, [&] { chunk.head(); })) return problems;
  const size_t length = chunk.entry().length;
  for (size_t first = 0; first < length; first += kRowsAtOnce) {
    const size_t end = std::min(length, first + kRowsAtOnce);
    Problems first_only;
    if (passes(first_only, [&] { check_rows(stripe, column, first, end - first); })) continue;
    for (size_t row = first; row < end; row += kMaxPageRows) {
      passes(problems, [&] { check_rows(stripe, column, row, std::min(kMaxPageRows, end - row)); });
    }
  }
  return problems;
}

class Verifier {
 public:
  explicit Verifier(const OpenTable& table) : table_(table), checks_(table.options.threads) {}

  Problems run() && {
    for (size_t part = 0; part < table_.manifest.num_parts(); ++part) {
      check_part(std::make_shared<const OpenPart>(table_.layout, table_.manifest.part(part)));
    }
    for (const MetaBlockInfo& block : table_.manifest.meta_blocks()) {
      submit([this, name = block.name] { return check_meta_block(name); });
    }
    while (!checks_.empty()) collect();
    return std::move(problems_);
  }

 private:
  void check_part(const std::shared_ptr<const OpenPart>& part) {
    for (const std::vector<size_t>& group : table_.layout->groups()) {
      Problems problems;
      std::vector<size_t> readable;
      if (!group.empty() && passes(problems, [&] { part->file_of(group[0]); })) {
        for (const size_t column : group) {
          if (passes(problems, [&] { part->directory(column); })) readable.push_back(column);
        }
      }
      submit([problems] { return problems; });
      if (readable.empty()) continue;
      const std::vector<uint32_t>& stripe_rows = part->file_of(group[0]).stripe_rows();
      uint64_t first_row = 0;
      for (size_t index = 0; index < stripe_rows.size(); first_row += stripe_rows[index++]) {
        const auto stripe = std::make_shared<const OpenStripe>(part, index, first_row);
        for (const size_t column : readable)
          submit([stripe, column] { return check_chunk(*stripe, column); });
      }
    }
  }

  Problems check_meta_block(const std::string& name) const {
    Problems problems;
    passes(problems, [&] {
      MetaBlockReader block = table_.manifest.meta_block(name);
      std::vector<char> piece(size_t{1} << 16);
      while (block.read(piece) != 0) {
      }
    });
    return problems;
  }

  template <typename Check>
  void submit(Check check) {
    if (checks_.size() >= 8 * checks_.threads()) collect();
    checks_.push(std::move(check));
  }

  // Damage to a column shows again in those that it predicts.
  void collect() {
    for (std::string& problem : checks_.pop()) {
      if (seen_.insert(problem).second) problems_.push_back(std::move(problem));
    }
  }

  const OpenTable& table_;
  Problems problems_;
  std::unordered_set<std::string> seen_;
  OrderedTasks<Problems> checks_;
};

}  // namespace

std::vector<std::string> verify_table(const OpenTable& table) { return Verifier(table).run(); }

}  // namespace zebra
