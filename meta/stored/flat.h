#pragma once

#include <flatbuffers/flatbuffers.h>

#include <vector>

#include "format/base/bytes.h"
#include "table_generated.h"

namespace zebra {

using Builder = flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

// The root of a FlatBuffer whose every offset has been checked. Throws Corruption.
template <typename Root>
const Root& verified_root(Bytes bytes) {
  constexpr flatbuffers::uoffset_t kMaxDepth = 64;
  require(bytes.size() < FLATBUFFERS_MAX_BUFFER_SIZE, "its metadata is too long");
  flatbuffers::Verifier verifier(bytes.data(), bytes.size(), kMaxDepth,
                                 static_cast<flatbuffers::uoffset_t>(bytes.size()));
  require(verifier.VerifyBuffer<Root>(nullptr), "its metadata is malformed");
  return *flatbuffers::GetRoot<Root>(bytes.data());
}

template <typename Root>
std::vector<uint8_t> finished(Builder& builder, Offset<Root> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// A vector of what `write` makes of each item.
template <typename Item, typename Write>
auto write_each(Builder& builder, const std::vector<Item>& items, Write write) {
  std::vector<decltype(write(builder, items[0]))> written;
  written.reserve(items.size());
  for (const Item& item : items) written.push_back(write(builder, item));
  return builder.CreateVector(written);
}

}  // namespace zebra
