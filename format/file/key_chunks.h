#pragma once

#include <span>

#include "format/file/stripe_encoder.h"

namespace zebra {

// Adds the key index and the Bloom filter to a stripe that has all its other chunks. `keys` are its
// sort columns. `codecs` has one for each group, and `memories` one for each stored column.
void add_key_chunks(const PartLayout& layout, std::span<const Column> keys,
                    std::span<const Codec> codecs, std::span<ColumnMemory> memories,
                    EncodedStripe& stripe);

}  // namespace zebra
