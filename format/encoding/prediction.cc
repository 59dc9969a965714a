#include "format/encoding/prediction.h"

#include <algorithm>

#include "format/base/bits.h"
#include "format/encoding/page_size.h"
#include "format/lanes/lane_kernels.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {

Prediction Prediction::same_as(uint32_t source) {
  Prediction prediction;
  prediction.kind_ = Kind::Same;
  prediction.sources_ = {source};
  return prediction;
}

Prediction Prediction::learn_table(std::vector<uint32_t> sources, uint32_t stride, size_t size,
                                   const SourceCodes& source_codes, const uint32_t* codes,
                                   const uint8_t* validity, size_t rows) {
  Prediction prediction;
  prediction.kind_ = sources.size() == 1 ? Kind::Table : Kind::PairTable;
  prediction.sources_ = std::move(sources);
  prediction.stride_ = stride;
  prediction.table_.resize(size * sizeof(uint32_t));
  auto* table = prediction.table_.as<uint32_t>();
  std::fill_n(table, size, 0);
  for (size_t first = 0; first < rows; first += kMaxPageRows) {
    const size_t count = std::min(kMaxPageRows, rows - first);
    PageLane keys;
    prediction.find_keys({source_codes[0] + first, source_codes[1] + first}, count, keys.data());
    const auto learn = [&](size_t i) { table[keys[i]] = codes[first + i]; };
    if (validity != nullptr) for_each_bit(validity + first / 8, count, true, learn);
    for (size_t i = 0; validity == nullptr && i < count; ++i) learn(i);
  }
  return prediction;
}

Prediction Prediction::read(ByteReader& from) {
  Prediction prediction;
  const Kind kind = prediction.kind_ = from.read<Kind>();
  if (kind > Kind::PairTable) throw UnknownFeature("a new kind of prediction");
  if (kind == Kind::None) return prediction;
  prediction.sources_.push_back(from.read<uint32_t>());
  if (kind == Kind::Same) return prediction;
  if (kind == Kind::PairTable) prediction.sources_.push_back(from.read<uint32_t>());
  const size_t size = from.read<uint32_t>();
  require(size != 0 && size <= kMaxTableSize, "its table of guesses has an invalid size");
  prediction.stride_ = from.read<uint32_t>();
  prediction.table_.resize(size * sizeof(uint32_t));
  read_lane(from, size, prediction.table_.as<uint32_t>());
  return prediction;
}

void Prediction::write(Buffer& out) const {
  out.push(kind_);
  for (const uint32_t source : sources_) out.push(source);
  if (table_.empty()) return;
  out.push(static_cast<uint32_t>(table_size()));
  out.push(stride_);
  LaneWriter().write(table_.as<uint32_t>(), table_size(), out);
}

void Prediction::guess(const SourceCodes& source_codes, size_t count, uint32_t* out) const {
  if (kind_ == Kind::Same) {
    if (out != source_codes[0]) std::copy_n(source_codes[0], count, out);
    return;
  }
  find_keys(source_codes, count, out);
  lane_kernels().look_up(table_.as<uint32_t>(), table_size(), out, count, out);
}

// Only a forged file has a key beyond the table, and it gets the last.
void Prediction::find_keys(const SourceCodes& source_codes, size_t count, uint32_t* keys) const {
  const bool is_pair = kind_ == Kind::PairTable;
  lane_kernels().make_keys(source_codes[0], is_pair ? stride_ : 0, source_codes[is_pair ? 1 : 0],
                           static_cast<uint32_t>(table_size() - 1), count, keys);
}

}  // namespace zebra
