#include "format/scan/prefetch.h"

#include <algorithm>
#include <map>

#include "zebra/prefetching_file.h"

namespace zebra {
namespace {

std::vector<ByteRange> joined(std::vector<ByteRange> chunks) {
  std::ranges::sort(chunks, {}, &ByteRange::offset);
  std::vector<ByteRange> ranges;
  for (const ByteRange& chunk : chunks) {
    if (ranges.empty() || ranges.back().offset + ranges.back().size < chunk.offset) {
      ranges.push_back(chunk);
    }
    ByteRange& last = ranges.back();
    last.size = std::max(last.size, chunk.offset + chunk.size - last.offset);
  }
  return ranges;
}

const PrefetchingFile* slow_file(const OpenPart& part, size_t column) {
  return dynamic_cast<const PrefetchingFile*>(&part.file_of(column).file());
}

}  // namespace

bool can_prefetch(const OpenPart& part, size_t column) {
  return slow_file(part, column) != nullptr;
}

Prefetched prefetch_stripe(const OpenPart& part, size_t stripe, std::span<const size_t> columns,
                           size_t most_bytes) {
  std::map<const PrefetchingFile*, std::vector<ByteRange>> chunks;
  uint64_t bytes = 0;
  for (const size_t column : columns) {
    const PrefetchingFile* file = slow_file(part, column);
    if (file == nullptr) return {};
    const ChunkEntry& entry = part.directory(column)[stripe];
    if (entry.null_count == entry.length) continue;
    const ByteRange chunk = {entry.offset, entry.pages_size + entry.head_size + kChecksumBytes};
    chunks[file].push_back(chunk);
    bytes += chunk.size;
    if (bytes > most_bytes) return {};
  }
  Prefetched prefetched;
  for (auto& [file, ranges] : chunks) {
    prefetched.push_back(file->prefetch(joined(std::move(ranges))));
  }
  return prefetched;
}

}  // namespace zebra
