#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "format/base/bytes.h"
#include "zebra/buffer.h"

namespace zebra {

// A guess at each code of a chunk, made from the codes of one or two other chunks of its stripe and
// file, its *sources*. The chunk's lanes then hold only the error. Sources are never predicted.
//
//   u8 kind, then for each source a u32 column, then
//   Same    nothing: the guess is the source's code, as for a date that follows another
//   Table   u32 size, u32 stride and a lane of guesses, as for a name that goes with a number.
//           With one source its code is the key; with two, `first * stride + second` is.
class Prediction {
 public:
  enum class Kind : uint8_t { None, Same, Table, PairTable };

  static constexpr size_t kMaxTableSize = size_t{1} << 17;

  // The codes of the sources for the same rows.
  using SourceCodes = std::array<const uint32_t*, 2>;

  Prediction() = default;
  static Prediction same_as(uint32_t source);

  // Takes each guess from the last of `rows` that has its key and is not null. `size` is above
  // every key. `validity` may be null.
  static Prediction learn_table(std::vector<uint32_t> sources, uint32_t stride, size_t size,
                                const SourceCodes& source_codes, const uint32_t* codes,
                                const uint8_t* validity, size_t rows);

  static Prediction read(ByteReader& from);
  void write(Buffer& out) const;

  // Positions among the columns of the file. None if nothing is predicted.
  std::span<const uint32_t> sources() const { return sources_; }

  size_t memory() const { return table_.size(); }

  // `out` may be the first source.
  void guess(const SourceCodes& source_codes, size_t count, uint32_t* out) const;

 private:
  void find_keys(const SourceCodes& source_codes, size_t count, uint32_t* keys) const;
  size_t table_size() const { return table_.size() / sizeof(uint32_t); }

  Kind kind_ = Kind::None;
  std::vector<uint32_t> sources_;
  uint32_t stride_ = 0;
  Buffer table_;
};

}  // namespace zebra
