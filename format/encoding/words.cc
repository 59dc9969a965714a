#include "format/encoding/words.h"

#include "format/encoding/lane_split.h"

namespace zebra {
namespace {

constexpr size_t kWords = sizeof(Int128) / sizeof(uint32_t);

class Words final : public LaneSplit {
 public:
  Words() : LaneSplit(sizeof(Int128), kWords) {}

  std::string name() const override { return "words"; }

  void write_header(Buffer& out) const override { out.push(EncodingId::Words); }

  void split(const uint8_t* values, size_t count, PageLane* lanes) const override {
    const auto* words = reinterpret_cast<const uint32_t*>(values);
    for (size_t word = 0; word < kWords; ++word) {
      for (size_t i = 0; i < count; ++i) lanes[word].data()[i] = words[i * kWords + word];
    }
  }

  void join(const PageLane* lanes, size_t count, uint8_t* values) const override {
    auto* words = reinterpret_cast<uint32_t*>(values);
    for (size_t word = 0; word < kWords; ++word) {
      for (size_t i = 0; i < count; ++i) words[i * kWords + word] = lanes[word].data()[i];
    }
  }
};

}  // namespace

std::unique_ptr<Encoder> encode_words(const Column& column) {
  return encode_split(std::make_unique<Words>(), column);
}

std::unique_ptr<Decoder> read_words(const Type& /*type*/, HeaderReader /*header*/) {
  return std::make_unique<Words>();
}

}  // namespace zebra
