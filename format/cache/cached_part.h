#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "format/cache/cached_chunk.h"
#include "format/cache/cached_keys.h"
#include "format/file/part_source.h"
#include "format/scan/part_layout.h"

namespace zebra {

// What the cache holds of one part. Each call reads what is missing, and requires a pin. Columns
// are stored columns. Throws Corruption.
class CachedPart : public Cache::Entry {
 public:
  CachedPart(Cache& cache, std::shared_ptr<const PartLayout> layout, PartSource source);

  Cache& cache() const { return cache_; }
  const PartLayout& layout() const { return *layout_; }

  // The first row of each stripe, and then the end. All files agree; that of `column` is asked.
  const std::vector<uint64_t>& stripe_starts(size_t column) const { return stripes(column).starts; }

  // Requires a sorted table.
  const CachedKeys& keys(size_t stripe) const {
    const Stripes& all = stripes(layout_->keys()->values[0]);
    return cache_.get(all.keys[stripe], &all, [&] {
      return std::make_unique<CachedKeys>(*this, stripe,
                                          all.starts[stripe + 1] - all.starts[stripe]);
    });
  }

  const std::vector<ChunkEntry>& directory(size_t column) const { return open(column).entries; }

  const CachedChunk& chunk(size_t column, size_t stripe) const {
    const Directory& found = open(column);
    return cache_.get(found.chunks[stripe], &found,
                      [&] { return load_chunk(found, column, stripe); });
  }

  // Null unless it is there.
  const CachedChunk* find_chunk(size_t column, size_t stripe) const {
    const Directory* found = directories_[column].find();
    return found != nullptr ? found->chunks[stripe].find() : nullptr;
  }

  size_t memory() const override;

 private:
  struct File;

  struct Stripes : Entry {
    size_t memory() const override;
    std::vector<uint64_t> starts;
    std::vector<Cache::Slot<CachedKeys>> keys;
  };

  struct Directory : Entry {
    size_t memory() const override;
    std::vector<Cache::Slot<CachedChunk>> chunks;
    std::vector<ChunkEntry> entries;
    const FileReader* file = nullptr;
  };

  const Stripes& stripes(size_t column) const {
    return cache_.get(stripes_, this, [&] { return load_stripes(column); });
  }

  const Directory& open(size_t column) const {
    const Directory* known = directories_[column].find();
    return known != nullptr ? *known : load_directory(column);
  }

  const File& file_of(size_t column) const;
  const Directory& load_directory(size_t column) const;
  std::unique_ptr<Stripes> load_stripes(size_t column) const;
  std::unique_ptr<CachedChunk> load_chunk(const Directory& directory, size_t column,
                                          size_t stripe) const;

  Cache& cache_;
  std::shared_ptr<const PartLayout> layout_;
  PartSource source_;
  Cache::Slot<Stripes> stripes_;
  std::vector<Cache::Slot<File>> files_;
  std::vector<Cache::Slot<Directory>> directories_;
};

}  // namespace zebra
