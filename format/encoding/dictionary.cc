#include "format/encoding/dictionary.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/column/gather.h"
#include "format/column/text_column.h"
#include "format/encoding/choose.h"
#include "format/encoding/heaviest_first.h"
#include "format/predicate/value_test.h"

namespace zebra {
namespace {

constexpr size_t kLeastUsesCounted = 4096;
constexpr size_t kUsesCountedPerValue = 16;

// Values out of order take more room, and codes of uneven width longer to read.
constexpr double kBitsLostPerValue = 32;
constexpr double kLeastBitsSavedByUse = 0.5;

std::vector<uint32_t> inverse(const std::vector<uint32_t>& permutation) {
  std::vector<uint32_t> places(permutation.size());
  for (uint32_t i = 0; i < permutation.size(); ++i) places[permutation[i]] = i;
  return places;
}

class Dictionary final : public Codebook {
 public:
  Dictionary(Type type, Column values, Codec codec = Codec::None, std::vector<uint32_t> ranks = {})
      : type_(std::move(type)),
        values_(std::move(values)),
        gatherer_(type_, values_),
        codec_(codec),
        ranks_(std::move(ranks)),
        codes_by_rank_(inverse(ranks_)) {}

  std::string name() const override { return values_.length == 1 ? "constant" : "dictionary"; }

  uint32_t max_code() const override { return static_cast<uint32_t>(values_.length - 1); }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Dictionary);
    write_embedded(*encode_distinct_values(type_, values_, codec_), values_.length, out);
  }

  void expand(const uint32_t* codes, size_t count, Column& out) const override {
    gatherer_.append(codes, count, out);
  }

  Extremes<uint32_t> extremes(std::span<const uint32_t> codes) const override {
    if (ranks_.empty()) return Codebook::extremes(codes);
    PageLane ranks;
    lane_kernels().look_up(ranks_.data(), ranks_.size(), codes.data(), codes.size(), ranks.data());
    const auto [min, max] = lane_kernels().extremes(ranks.data(), codes.size());
    return {codes_by_rank_[min], codes_by_rank_[max]};
  }

  size_t memory() const override { return gatherer_.memory(); }

  std::vector<CodeRange> passing(const ValueTest& test) const override {
    const Buffer passed = test_values(test, type_, values_);
    std::vector<CodeRange> ranges;
    for_each_bit(passed.data(), values_.length, true, [&](size_t position) {
      const auto code = static_cast<uint32_t>(position);
      if (ranges.empty() || ranges.back().high + 1 != code) ranges.push_back({code, code});
      ranges.back().high = code;
    });
    return ranges;
  }

 private:
  Type type_;
  Column values_;
  Gatherer gatherer_;
  Codec codec_;
  std::vector<uint32_t> ranks_;  // These two are empty if the values ascend, and in a reader.
  std::vector<uint32_t> codes_by_rank_;
};

// The positions in `rows`, in the order of their values.
std::vector<uint32_t> sorted_order(const Type& type, const Column& column,
                                   const std::vector<uint32_t>& rows) {
  struct Entry {
    Int128 key;  // Decides for numbers, and for most text.
    uint32_t position;
  };
  std::vector<Entry> entries;
  entries.reserve(rows.size());
  for (const uint32_t row : rows) {
    entries.push_back(
        {type.has_text_offsets() ? leading_bytes(column.text(row)) : ordinal_at(type, column, row),
         static_cast<uint32_t>(entries.size())});
  }
  std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
    if (a.key != b.key || !type.has_text_offsets()) return a.key < b.key;
    return column.text(rows[a.position]) < column.text(rows[b.position]);
  });
  std::vector<uint32_t> order(entries.size());
  std::ranges::transform(entries, order.begin(), &Entry::position);
  return order;
}

// For each row of a page in the middle of the column, if `code_of_id` numbered the values.
double sampled_bits(const Column& column, const uint32_t* ids,
                    const std::vector<uint32_t>& code_of_id) {
  const size_t first = column.length / 2 / kMaxPageRows * kMaxPageRows;
  const size_t rows = std::min(kMaxPageRows, column.length - first);
  PageLane codes;
  lane_kernels().look_up(code_of_id.data(), code_of_id.size(), ids + first, rows, codes.data());
  const uint8_t* valid = column.null_count != 0 ? column.validity.data() + first / 8 : nullptr;
  return estimate_row_bits(codes.data(), valid, rows);
}

// If that pays, puts the most used of the sorted ids in `order` first, and returns their ranks.
std::vector<uint32_t> order_by_use(const Column& column, const uint32_t* ids,
                                   std::vector<uint32_t>& order) {
  const double least_saved = kLeastBitsSavedByUse + kBitsLostPerValue *
                                                        static_cast<double>(order.size()) /
                                                        static_cast<double>(column.length);
  const std::vector<uint32_t> rank_of_id = inverse(order);
  const double sorted_bits = sampled_bits(column, ids, rank_of_id);
  if (sorted_bits < 1 + least_saved) return {};

  const size_t counted = kLeastUsesCounted + kUsesCountedPerValue * order.size();
  std::vector<uint32_t> uses(order.size());
  for (size_t row = 0; row < column.length; row += column.length / counted | 1)
    ++uses[rank_of_id[ids[row]]];
  if (column.null_count != 0) uses[0] = UINT32_MAX;  // Null rows read as code 0, the empty text.
  std::vector<uint32_t> ranks = heaviest_first(uses);
  std::vector<uint32_t> by_use(order.size());
  std::ranges::transform(ranks, by_use.begin(), [&](uint32_t rank) { return order[rank]; });
  if (sampled_bits(column, ids, inverse(by_use)) + least_saved > sorted_bits) return {};
  order = std::move(by_use);
  return ranks;
}

}  // namespace

std::unique_ptr<CodedEncoder> encode_dictionary(const Type& type, const Column& column,
                                                Distinct distinct, Codec codec) {
  auto* ids = distinct.ids.as<uint32_t>();
  std::vector<uint32_t> order = sorted_order(type, column, distinct.first_rows);
  // Numbers stay in order: most conditions on them are ranges, which are then ranges of codes.
  std::vector<uint32_t> ranks;
  if (type.has_text_offsets() && column.length >= kMaxPageRows)
    ranks = order_by_use(column, ids, order);

  std::vector<uint32_t> rows(order.size());
  std::ranges::transform(order, rows.begin(), [&](uint32_t id) { return distinct.first_rows[id]; });
  Column values = empty_column(type);
  append_rows(type, column, rows, values);
  lane_kernels().look_up(inverse(order).data(), order.size(), ids, column.length, ids);
  return std::make_unique<CodedEncoder>(
      std::make_unique<Dictionary>(type, std::move(values), codec, std::move(ranks)),
      std::move(distinct.ids));
}

std::unique_ptr<Decoder> read_dictionary(const Type& type, HeaderReader header) {
  Column values = read_embedded(type, header, kMaxDictionarySize);
  require(values.length != 0, "its dictionary is empty");
  return std::make_unique<Dictionary>(type, std::move(values));
}

}  // namespace zebra
