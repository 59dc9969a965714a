#include "format/encoding/words.h"

#include <vector>

#include "format/lanes/lane_index.h"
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

// `read(word, lane)` gives that word of each value.
template <typename Read>
void append_words(size_t words, size_t count, Column& out, Read read) {
  auto* values = reinterpret_cast<uint32_t*>(out.values.extend(count * words * sizeof(uint32_t)));
  for (size_t word = 0; word < words; ++word) {
    PageLane lane;
    read(word, lane.data());
    for (size_t i = 0; i < count; ++i) values[i * words + word] = lane[i];
  }
  out.length += count;
}

class WordsIndex final : public PageIndex {
 public:
  WordsIndex(size_t words, ByteReader& page, size_t rows) {
    while (lanes_.size() < words) lanes_.emplace_back(page, rows);
  }

  void read(size_t first, size_t count, Column& out) const override {
    append_words(lanes_.size(), count, out,
                 [&](size_t word, uint32_t* lane) { lanes_[word].read(first, count, lane); });
  }

  void prefetch(size_t row) const override {
    for (const LaneIndex& lane : lanes_) lane.prefetch(row);
  }

 private:
  std::vector<LaneIndex> lanes_;
};

class WordsDecoder final : public Decoder {
 public:
  explicit WordsDecoder(size_t words) : words_(words) {}

  std::string name() const override { return "words"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    append_words(words_, wanted.count, out,
                 [&](size_t, uint32_t* lane) { read_lane(page, wanted, lane); });
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<WordsIndex>(words_, page, rows);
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
