#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "format/encoding/choose.h"
#include "format/encoding/codebook.h"
#include "format/encoding/find_predictions.h"
#include "format/encoding/symbols/symbols.h"
#include "format/file/file_writer.h"

namespace zebra {

// What the chunks of one column learn from each other. Safe to share between threads.
struct ColumnMemory {
  enum class FirstChunk : uint8_t { NotBegun, Begun, Done };

  std::atomic<FirstChunk> first_chunk = FirstChunk::NotBegun;
  SymbolMemory symbols;
  std::atomic<int> codec_trials_to_skip = 0;
};

// Encodes one chunk in two steps, between which its codes can be predicted from other chunks.
class ChunkWriter {
 public:
  ChunkWriter(const Type& type, Column column, Codec codec, ColumnMemory& memory,
              size_t threads = 1);
  ChunkWriter(const ChunkWriter&) = delete;  // The encoder borrows `column_`.

  // Without codes if its encoding has none. Pages store what is there when they are written.
  RowCodes row_codes();

  EncodedChunk finish(const Prediction& prediction);

 private:
  size_t num_pages() const { return ceil_div(entry_.length, encoding_.page_rows); }
  size_t page_length(size_t page) const;
  const uint8_t* page_validity(size_t page) const;
  void drop_nulls(const Type& type);
  void find_page_starts();
  void take_codes(CodedEncoder& encoder, const Type& type);
  std::span<const uint32_t> page_codes(size_t page, PageLane& room) const;
  void find_page_bounds(const Type& type);
  void find_page_bounds_from_codes(const Type& type);
  size_t encode_page(size_t page, Buffer& out);
  Codec choose_codec();
  void write_encoding_header(Buffer& out) const;

  Column column_;  // What the encoder sees: for numbers, only the rows that are not null.
  std::vector<size_t> page_starts_;  // In `column_`, and then its end.
  Buffer validity_;                  // Empty if no row is null.
  Buffer codes_;                     // For each row, if there is a codebook.
  Codec codec_;
  ColumnMemory& memory_;
  ChunkEntry entry_;
  size_t typical_page_ = 0;
  ChosenEncoding encoding_;
  const Codebook* codebook_ = nullptr;
  std::string prefix_;
  std::vector<Bounds> page_bounds_;
  LaneWriter validity_lane_;
  LaneWriter codes_lane_;
};

}  // namespace zebra
