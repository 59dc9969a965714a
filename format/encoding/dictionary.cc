#include "format/encoding/dictionary.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/column/gather.h"
#include "format/column/text_column.h"
#include "format/encoding/choose.h"
#include "format/predicate/value_test.h"

namespace zebra {
namespace {

class Dictionary final : public Codebook {
 public:
  Dictionary(Type type, Column values, Codec codec = Codec::None)
      : type_(std::move(type)),
        values_(std::move(values)),
        gatherer_(type_, values_),
        codec_(codec) {}

  std::string name() const override { return values_.length == 1 ? "constant" : "dictionary"; }

  uint32_t max_code() const override { return static_cast<uint32_t>(values_.length - 1); }

  void write_header(Buffer& out) const override {
    out.push(EncodingId::Dictionary);
    write_embedded(*encode_distinct_values(type_, values_, codec_), values_.length, out);
  }

  void expand(const uint32_t* codes, size_t count, Column& out) const override {
    gatherer_.append(codes, count, out);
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

}  // namespace

std::unique_ptr<CodedEncoder> encode_dictionary(const Type& type, const Column& column,
                                                Distinct distinct, Codec codec) {
  const std::vector<uint32_t> order = sorted_order(type, column, distinct.first_rows);
  std::vector<uint32_t> code_of_id(order.size());
  std::vector<uint32_t> rows(order.size());
  for (uint32_t code = 0; code < order.size(); ++code) {
    code_of_id[order[code]] = code;
    rows[code] = distinct.first_rows[order[code]];
  }
  Column values = empty_column(type);
  append_rows(type, column, rows, values);

  auto* codes = distinct.ids.as<uint32_t>();
  lane_kernels().look_up(code_of_id.data(), code_of_id.size(), codes, column.length, codes);
  return std::make_unique<CodedEncoder>(
      std::make_unique<Dictionary>(type, std::move(values), codec), std::move(distinct.ids));
}

std::unique_ptr<Decoder> read_dictionary(const Type& type, HeaderReader header) {
  Column values = read_embedded(type, header, kMaxDictionarySize);
  require(values.length != 0, "its dictionary is empty");
  return std::make_unique<Dictionary>(type, std::move(values));
}

}  // namespace zebra
