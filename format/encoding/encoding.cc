#include "format/encoding/encoding.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "format/column/text_column.h"
#include "format/encoding/alp.h"
#include "format/encoding/dictionary.h"
#include "format/encoding/float_bits.h"
#include "format/encoding/frame.h"
#include "format/encoding/plain.h"
#include "format/encoding/prefix.h"
#include "format/encoding/symbols/symbols.h"
#include "format/encoding/words.h"

namespace zebra {
namespace {

constexpr int kMaxDepth = 4;

struct Encoding {
  std::unique_ptr<Decoder> (*read)(const Type&, HeaderReader);
  bool (*stores)(const Type&);
};

bool any_type(const Type& /*type*/) { return true; }
bool text(const Type& type) { return type.has_text_offsets(); }
bool numbers(const Type& type) { return !type.has_text_offsets(); }
bool wide_numbers(const Type& type) { return type.width() >= 8; }
bool widest_numbers(const Type& type) { return type.width() == 16; }

// In the order of EncodingId.
constexpr std::array kEncodings = {
    Encoding{read_frame, numbers},         Encoding{read_wide_frame, wide_numbers},
    Encoding{read_words, widest_numbers},  Encoding{read_alp, alp_stores},
    Encoding{read_dictionary, any_type},   Encoding{read_plain, text},
    Encoding{read_symbols, text},          Encoding{read_prefix, text},
    Encoding{read_float_bits, alp_stores},
};

}  // namespace

std::unique_ptr<Decoder> read_decoder(const Type& type, HeaderReader header) {
  const auto id = header.bytes.read<uint8_t>();
  if (id >= kEncodings.size()) {
    throw UnknownFeature(fmt::format("encoding {}", id));
  }
  require(kEncodings[id].stores(type), "its encoding is not one for its type");
  require(header.depth < kMaxDepth, "its encodings nest too deeply");
  return kEncodings[id].read(type, {header.bytes, header.depth + 1});
}

void write_embedded(Encoder& encoder, size_t length, Buffer& out) {
  out.push(static_cast<uint32_t>(length));
  encoder.write_header(out);
  for (size_t first = 0; first < length; first += kMaxPageRows) {
    encoder.write_page(first, std::min(kMaxPageRows, length - first), out);
  }
}

Column read_embedded(const Type& type, HeaderReader header, size_t max_length) {
  const size_t length = header.bytes.read<uint32_t>();
  require(length <= max_length, "a table of values is too long");
  const std::unique_ptr<Decoder> decoder = read_decoder(type, header);
  Column column = empty_column(type);
  while (column.length < length) {
    decoder->decode(header.bytes, Selection::all(std::min(kMaxPageRows, length - column.length)),
                    column);
  }
  return column;
}

}  // namespace zebra
