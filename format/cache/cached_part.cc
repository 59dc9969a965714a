#include "format/cache/cached_part.h"

#include <fmt/core.h>

#include "format/cache/file_pool.h"
#include "format/scan/open_part.h"

namespace zebra {
namespace {

constexpr size_t kFileSourceBytes = 512;

std::vector<uint64_t> starts_of(const FileReader& file) {
  std::vector<uint64_t> starts = {0};
  for (const uint32_t rows : file.stripe_rows()) starts.push_back(starts.back() + rows);
  return starts;
}

}  // namespace

struct CachedPart::File : Entry {
  explicit File(FileReader opened) : reader(std::move(opened)) {}
  size_t memory() const override { return sizeof *this + kFileSourceBytes + reader.memory(); }

  FileReader reader;
};

CachedPart::CachedPart(Cache& cache, std::shared_ptr<const PartLayout> layout, PartSource source)
    : cache_(cache),
      layout_(std::move(layout)),
      source_(std::move(source)),
      files_(source_.files.size()),
      directories_(layout_->num_columns()) {}

size_t CachedPart::memory() const {
  return sizeof *this + files_.size() * kFileSourceBytes + directories_.size() * sizeof(void*);
}

size_t CachedPart::Stripes::memory() const {
  return sizeof *this + starts.size() * (sizeof(uint64_t) + sizeof(void*));
}

size_t CachedPart::Directory::memory() const {
  return sizeof *this + entries.size() * (sizeof(ChunkEntry) + sizeof(void*));
}

const CachedPart::File& CachedPart::file_of(size_t column) const {
  const size_t group = layout_->column(column).group;
  return cache_.get(files_[group], this, [&] {
    return std::make_unique<File>(FileReader(pooled(source_.files[group]),
                                             layout_->groups()[group].size(), source_.num_rows));
  });
}

std::unique_ptr<CachedPart::Stripes> CachedPart::load_stripes(size_t column) const {
  auto loaded = std::make_unique<Stripes>();
  loaded->starts = starts_of(file_of(column).reader);
  loaded->keys = std::vector<Cache::Slot<CachedKeys>>(loaded->starts.size() - 1);
  return loaded;
}

const CachedPart::Directory& CachedPart::load_directory(size_t column) const {
  const File& file = file_of(column);
  if (starts_of(file.reader) != stripe_starts(column)) {
    throw Corruption(fmt::format("{} is damaged: its stripes do not line up with those of its part",
                                 file.reader.path()));
  }
  return cache_.get(directories_[column], &file, [&] {
    auto directory = std::make_unique<Directory>();
    directory->entries = read_directory(file.reader, layout_->column(column));
    directory->chunks = std::vector<Cache::Slot<CachedChunk>>(directory->entries.size());
    directory->file = &file.reader;
    return directory;
  });
}

std::unique_ptr<CachedChunk> CachedPart::load_chunk(const Directory& directory, size_t column,
                                                    size_t stripe) const {
  return std::make_unique<CachedChunk>(*this, *directory.file, column, stripe,
                                       directory.entries[stripe]);
}

}  // namespace zebra
