#include "format/file/key_chunks.h"

#include "format/key/bloom_filter.h"
#include "format/key/key_samples.h"

namespace zebra {
namespace {

// Where rows are smaller than that, the page of keys that a filter would spare is hardly larger
// than its own, and the table would grow much.
constexpr size_t kLeastStripeBytesPerFilterByte = 10;

Column filter_for(const KeyLayout& layout, std::span<const Column> keys,
                  const EncodedStripe& stripe) {
  size_t stripe_bytes = 0;
  for (const std::vector<EncodedChunk>& group : stripe.groups) {
    for (const EncodedChunk& chunk : group)
      stripe_bytes += chunk.entry.pages_size + chunk.entry.head_size;
  }
  const std::vector<uint64_t> hashes = hash_keys(layout.order, keys.first(layout.filtered_terms));
  const size_t words = filter_words_for(hashes.size());
  const bool pays = words * sizeof(uint32_t) * kLeastStripeBytesPerFilterByte <= stripe_bytes;
  return pays ? build_filter(hashes, words) : Column();
}

}  // namespace

void add_key_chunks(const PartLayout& layout, std::span<const Column> keys,
                    std::span<const Codec> codecs, std::span<ColumnMemory> memories,
                    EncodedStripe& stripe) {
  const auto add = [&](size_t number, Column values, Codec codec) {
    const StoredColumn& column = layout.column(number);
    ChunkWriter writer(column.field->type, std::move(values), codec, memories[number]);
    stripe.groups[column.group].push_back(writer.finish({}));
  };
  const KeyLayout& key_layout = *layout.keys();
  const KeySamples sampled(key_layout.order, stripe.rows);
  for (size_t term = 0; term < keys.size(); ++term) {
    const StoredColumn& column = layout.column(key_layout.samples[term]);
    add(key_layout.samples[term], sampled.pick(column.field->type, keys[term]),
        codecs[column.group]);
  }
  if (key_layout.filter) add(*key_layout.filter, filter_for(key_layout, keys, stripe), Codec::None);
}

}  // namespace zebra
