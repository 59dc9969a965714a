#include "format/encoding/plain.h"

#include <cstring>

#include "format/column/text_column.h"
#include "format/lanes/lane_index.h"
#include "format/lanes/lane_reader.h"
#include "format/lanes/lane_writer.h"

namespace zebra {
namespace {

class PlainEncoder final : public Encoder {
 public:
  explicit PlainEncoder(const Column& column) : column_(column) {}

  void write_header(Buffer& out) const override { out.push(EncodingId::Plain); }

  void write_page(size_t first, size_t count, Buffer& out) override {
    PageLane lengths;
    text_lengths(column_, first, count, lengths.data());
    lengths_.write(lengths.data(), count, out);
    out.append(column_.values.data() + text_offsets(column_)[first],
               text_bytes(column_, first, count));
  }

 private:
  const Column& column_;
  LaneWriter lengths_;
};

class PlainIndex final : public PageIndex {
 public:
  PlainIndex(ByteReader& page, size_t rows)
      : lengths_(page, rows), text_(page.take(lengths_.total()).data()) {}

  void read(size_t first, size_t count, Column& out) const override {
    PageLane ends;
    const uint32_t start = lengths_.read(first, count, ends.data());
    const uint32_t size = ends[count - 1];
    const auto before = static_cast<uint32_t>(out.values.size());
    std::memcpy(add_stored_text(out.values, size), text_ + start, size);
    uint32_t* out_ends = add_text_rows(out, count);
    for (size_t i = 0; i < count; ++i) out_ends[i] = before + ends[i];
  }

  void prefetch(size_t row) const override { __builtin_prefetch(text_ + lengths_.prefetch(row)); }

 private:
  LengthIndex lengths_;
  const uint8_t* text_;
};

class PlainDecoder final : public Decoder {
 public:
  std::string name() const override { return "plain"; }

  void decode(ByteReader& page, const Selection& wanted, Column& out) const override {
    const LaneKernels& kernels = lane_kernels();
    PageLane lengths;
    read_lane(page, wanted.rows, lengths.data());
    const Bytes text = page.take(kernels.sum(lengths.data(), wanted.rows));
    if (wanted.is_all()) {
      kernels.running_sums(lengths.data(), wanted.rows, static_cast<uint32_t>(out.values.size()),
                           add_text_rows(out, wanted.rows));
      std::memcpy(add_stored_text(out.values, text.size()), text.data(), text.size());
      return;
    }
    PageLane ends;
    kernels.running_sums(lengths.data(), wanted.rows, 0, ends.data());
    uint32_t* out_ends = add_text_rows(out, wanted.count);
    for_each_bit(wanted.bits, wanted.rows, true, [&](size_t row) {
      const uint32_t length = lengths[row];
      std::memcpy(add_stored_text(out.values, length), text.data() + ends[row] - length, length);
      *out_ends++ = static_cast<uint32_t>(out.values.size());
    });
  }

  std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const override {
    return std::make_unique<PlainIndex>(page, rows);
  }
};

}  // namespace

std::unique_ptr<Encoder> encode_plain(const Column& column) {
  return std::make_unique<PlainEncoder>(column);
}

std::unique_ptr<Decoder> read_plain(const Type& /*type*/, HeaderReader /*header*/) {
  return std::make_unique<PlainDecoder>();
}

}  // namespace zebra
