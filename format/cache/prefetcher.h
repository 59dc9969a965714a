#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "format/cache/cached_chunk.h"

namespace zebra {

// A read waits for memory up to three times: for its slot, its page and its value, or in a whole
// chunk for its offset and its text. This takes each of those steps for many reads at once. It
// loads nothing from files, and requires a pin.
class Prefetcher {
 public:
  static constexpr size_t kMostReads = 24;

  // Does nothing for a null chunk, or once it is full.
  void add(const CachedChunk* chunk, size_t row) {
    if (chunk == nullptr || row >= chunk->length_ || num_reads_ + num_texts_ == kMostReads) return;
    if (const CachedChunk::Whole* whole = chunk->whole_.find()) {
      // For text it is a guess, which holds if all values have one length.
      __builtin_prefetch(whole->values.values.data() + row * whole->mean_size);
      if (whole->values.offsets.empty()) return;
      const uint32_t* offset = whole->values.offsets.as<uint32_t>() + row;
      __builtin_prefetch(offset);
      texts_[num_texts_++] = {whole->values.values.data(), offset};
    } else if (!chunk->pages_.empty()) {
      const Cache::Slot<CachedPage>* slot = &chunk->pages_[row >> chunk->page_shift_];
      __builtin_prefetch(slot);
      __builtin_prefetch(chunk->codebook_);
      reads_[num_reads_++] = {slot, chunk->place_in_page(row), nullptr};
    }
  }

  void run() {
    const std::span<Read> reads(reads_.data(), num_reads_);
    for (Read& read : reads) {
      read.page = read.slot->find();
      for (size_t at = 0; read.page != nullptr && at < sizeof(CachedPage); at += 64) {
        __builtin_prefetch(reinterpret_cast<const char*>(read.page) + at);
      }
    }
    for (const Text& text : std::span(texts_).first(num_texts_)) {
      __builtin_prefetch(text.bytes + *text.offset);
    }
    for (const Read& read : reads) {
      if (read.page != nullptr) read.page->prefetch(read.row);
    }
  }

 private:
  struct Read {
    const Cache::Slot<CachedPage>* slot;
    size_t row;
    const CachedPage* page;
  };

  struct Text {
    const uint8_t* bytes;
    const uint32_t* offset;
  };

  std::array<Read, kMostReads> reads_;
  std::array<Text, kMostReads> texts_;
  size_t num_reads_ = 0;
  size_t num_texts_ = 0;
};

}  // namespace zebra
