#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "format/cache/cached_page.h"
#include "format/scan/row_range.h"

namespace zebra {

class CachedPart;
class PageReader;

// What is asked for does not fit one Column.
class TooMuchText : public InvalidArgument {
 public:
  using InvalidArgument::InvalidArgument;
};

// The head of a chunk, and those of its pages that the cache holds. One that is read often is also
// kept decoded, while the cache has room to spare. Each call reads what is missing, and requires a
// pin. Values are in their stored form. Throws Corruption.
class CachedChunk : public Cache::Entry {
 public:
  // They ascend, and none is empty.
  using Rows = std::span<const RowRange>;

  CachedChunk(const CachedPart& part, const FileReader& file, size_t column, size_t stripe,
              const ChunkEntry& entry);

  size_t length() const { return length_; }

  // What all of its pages would take in the cache.
  size_t content_size() const { return head_ ? head_->content_size(0, pages_.size()) : 0; }

  // Appends the values of at least one range to `out`, and takes their size from `bytes_left`.
  // Throws TooMuchText if that was less.
  void read(Rows rows, Column& out, size_t& bytes_left) const;

  void read(RowRange rows, Column& out) const {
    size_t unlimited = SIZE_MAX;
    read({&rows, 1}, out, unlimited);
  }

  // Loads the pages of those rows in as few reads as it can, if the cache has room for them.
  void load_pages(Rows rows) const;

  // All values, which are kept decoded.
  const Column& whole() const {
    return cache_.get(whole_, this, [&] { return load_whole(false); }).values;
  }

  // Null unless they are there.
  const Column* find_whole() const {
    const Whole* known = whole_.find();
    return known != nullptr ? &known->values : nullptr;
  }

  [[noreturn]] void fail(std::string_view problem) const;

  size_t memory() const override;

 private:
  friend class Prefetcher;

  struct Whole : Entry {
    size_t memory() const override;
    bool is_spare() const override { return spare; }
    Column values;
    size_t mean_size = 0;
    bool spare = false;
  };

  template <typename Function>
  decltype(auto) reading(Function function) const;
  template <typename Visit>
  void for_each_page(Rows rows, Visit visit) const;

  size_t place_in_page(size_t row) const { return row & low_bits(page_shift_); }
  void find_sources();
  std::unique_ptr<CachedPage> load_page(size_t index, PageReader& reader) const;
  std::unique_ptr<Whole> load_whole(bool spare) const;
  const Whole* whole_if_popular(size_t row) const;
  void copy_values(const Column& all, RowRange rows, Column& out) const;
  void read_pages(Rows rows, size_t count, Column& out) const;
  void expand_codes(Rows rows, size_t count, Column& out) const;
  void read_lanes(Rows rows, uint32_t* out) const;
  void add_guesses(Rows rows, size_t count, uint32_t* codes) const;
  void append_nulls(size_t count, Column& out) const;
  void check_widths(size_t count, const Column& out) const;

  // What a hit needs comes first.
  Cache::Shortcut<Whole> whole_;
  size_t length_;
  size_t decoded_size_;
  size_t width_;  // Of a number, or 0 for text.
  std::vector<Cache::Slot<CachedPage>> pages_;
  size_t page_shift_ = 0;
  bool has_nulls_;
  const Codebook* codebook_ = nullptr;
  const Field& field_;
  Cache& cache_;
  std::vector<size_t> sources_;  // The stored columns that its codes are predicted from.

  const CachedPart& part_;
  const FileReader& file_;
  size_t column_;
  size_t stripe_;
  std::optional<ChunkHead> head_;  // Unset if it holds nothing but nulls.
};

}  // namespace zebra
