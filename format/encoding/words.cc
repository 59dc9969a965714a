#include "format/encoding/words.h"

#include <vector>

#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

class WordsEncoder final : public Encoder {
 public:
  WordsEncoder(size_t words, const Column& column) : column_(column), lanes_(words) {}

  void write_header(Buffer& out) const override { out.push(EncodingId::Words); }

  void write_page(size_t first, size_t count, Buffer& out) override {
    const size_t words = lanes_.size();
    const uint32_t* values = column_.values.as<uint32_t>() + first * words;
    for (size_t word = 0; word < words; ++word) {
      PageLane lane;
      for (size_t i = 0; i < count; ++i) lane[i] = values[i * words + word];
      lanes_[word].write(lane.data(), count, out);
    }
  }

 private:
  const Column& column_;
  std::vector<LaneWriter> lanes_;
};

class WordsDecoder final : public Decoder {
 public:
  explicit WordsDecoder(size_t words) : words_(words) {}

  std::string name() const override { return "words"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    auto* values =
        reinterpret_cast<uint32_t*>(out.values.extend(wanted.count * words_ * sizeof(uint32_t)));
    for (size_t word = 0; word < words_; ++word) {
      PageLane lane;
      read_lane(page, wanted, lane.data());
      for (size_t i = 0; i < wanted.count; ++i) values[i * words_ + word] = lane[i];
    }
    out.length += wanted.count;
  }

 private:
  size_t words_;
};

}  // namespace

std::unique_ptr<Encoder> encode_words(const Type& type, const Column& column) {
  return std::make_unique<WordsEncoder>(type.width() / sizeof(uint32_t), column);
}

std::unique_ptr<Decoder> read_words(const Type& type, HeaderReader /*header*/) {
  return std::make_unique<WordsDecoder>(type.width() / sizeof(uint32_t));
}

}  // namespace zebra
