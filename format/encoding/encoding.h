#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "format/base/bytes.h"
#include "format/column/selection.h"
#include "format/encoding/page_size.h"
#include "zebra/batch.h"
#include "zebra/schema.h"

// An encoding stores the values of one chunk as a header, which all of its pages share, and the
// pages. It sees values in their stored form (stored_form.h), so it knows nothing of nulls. Its
// header may hold that of another encoding, to which it hands a simpler column.

namespace zebra {

// The first byte of a header.
enum class EncodingId : uint8_t {
  Frame,
  WideFrame,
  Words,
  Alp,
  Dictionary,
  Plain,
  Symbols,
  Prefix,
  FloatBits,
};

class Encoder {
 public:
  virtual ~Encoder() = default;

  virtual void write_header(Buffer& out) const = 0;

  // Appends rows [first, first + count), at most kMaxPageRows. For text, `first` is a multiple of
  // the page size. Pages may be written in any order, and more than once.
  virtual void write_page(size_t first, size_t count, Buffer& out) = 0;

  // Whether it still reads the column that it was made from.
  virtual bool borrows_column() const { return true; }
};

// Reads any few values of one page without decoding the rest. Safe to share between threads.
class PageIndex {
 public:
  virtual ~PageIndex() = default;

  // Appends rows [first, first + count), at least one, to `out`. Throws Malformed.
  virtual void read(size_t first, size_t count, Column& out) const = 0;

  // Starts what `read` will need for `row` on its way into the processor's cache.
  virtual void prefetch(size_t row) const = 0;
};

// Decodes only those texts of a page that may hold some word. Safe to share between threads.
class Sieve {
 public:
  virtual ~Sieve() = default;

  // Takes one page. Clears the bits of rows that surely lack the word, and appends the values of
  // the rows whose bits stay set to `out`. Throws Malformed.
  virtual void decode(ByteReader& page, size_t rows, uint8_t* bits, Column& out) const = 0;
};

// Decoders of text make room for up to so many bytes beyond what they write.
constexpr size_t kTextHeadroom = 32 << 10;

// Safe to share between threads.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual std::string name() const = 0;

  // Takes one page from `page`, whose bytes have the slack of a Buffer, and appends the wanted
  // values to `out`. Throws Malformed.
  virtual void decode(ByteReader& page, const Selection& wanted, Column& out) const = 0;

  // Takes one page likewise. The index borrows its bytes, and the decoder.
  virtual std::unique_ptr<PageIndex> index(ByteReader& page, size_t rows) const = 0;

  // Null if the encoding cannot look for a word without decoding. The sieve borrows the decoder.
  virtual std::unique_ptr<Sieve> sieve(std::string_view /*word*/) const { return nullptr; }

  // The bytes of the tables that it holds.
  virtual size_t memory() const { return 0; }
};

// A header being read, and how many others it lies within.
struct HeaderReader {
  ByteReader& bytes;
  int depth = 0;
};

// Throws Malformed or UnknownFeature.
std::unique_ptr<Decoder> read_decoder(const Type& type, HeaderReader header);

// Stores a column inside a header: its length, the header of `encoder`, and its pages.
void write_embedded(Encoder& encoder, size_t length, Buffer& out);
Column read_embedded(const Type& type, HeaderReader header, size_t max_length);

}  // namespace zebra
