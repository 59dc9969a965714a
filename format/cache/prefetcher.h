#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "format/cache/cached_chunk.h"

namespace zebra {

// A read waits for memory three times: for its slot, its page and its value. This takes each of
// those steps for many reads at once. It loads nothing from files, and requires a pin.
class Prefetcher {
 public:
  static constexpr size_t kMostReads = 24;

  void add(const CachedChunk& chunk, size_t row) {
    const size_t index = row >> chunk.page_shift_;
    if (index >= chunk.pages_.size()) return;
    __builtin_prefetch(&chunk.pages_[index]);
    __builtin_prefetch(chunk.codebook_);
    reads_[size_++] = {&chunk.pages_[index], chunk.place_in_page(row), nullptr};
  }

  void run() {
    const std::span<Read> reads(reads_.data(), size_);
    for (Read& read : reads) {
      read.page = read.slot->find();
      for (size_t at = 0; read.page != nullptr && at < sizeof(CachedPage); at += 64) {
        __builtin_prefetch(reinterpret_cast<const char*>(read.page) + at);
      }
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

  std::array<Read, kMostReads> reads_;
  size_t size_ = 0;
};

}  // namespace zebra
