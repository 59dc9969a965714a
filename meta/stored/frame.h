#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "format/base/bytes.h"
#include "format/base/random_id.h"

// Every metadata file, and every token, is a MetaFrame followed by a head and a tail.

namespace zebra {

constexpr uint32_t kTableFormatVersion = 1;

// The numbers are stored.
enum class FrameKind : uint64_t { Open, Closing, Closed, Dropped, Record, DropMarker };

// What a frame says of its file.
struct FrameLabel {
  FrameKind kind = FrameKind::Open;
  RandomId id;  // Tells a publisher whether the file that took a name is its own.
  RandomId table;
};

// As it is stored. This layout holds for all versions, so that damage is never taken for novelty.
struct MetaFrame {
  struct Section {
    uint64_t size = 0;
    uint64_t checksum = 0;
  };

  std::array<char, 4> magic = {'Z', 'B', 'R', 'M'};
  uint32_t version = kTableFormatVersion;
  FrameLabel label;
  Section head;
  Section tail;
  uint64_t checksum = 0;  // Of all the above, and of the file's name in its table.

  uint64_t tail_offset() const { return sizeof(MetaFrame) + head.size; }

  // Each throws Corruption unless `bytes` are that section.
  void check_head(Bytes bytes) const;
  void check_tail(Bytes bytes) const;
};
static_assert(sizeof(MetaFrame) == 88);

std::vector<uint8_t> encode_frame(std::string_view name, const FrameLabel& label, Bytes head,
                                  Bytes tail = {});

// Reads the frame at the start of a file of `file_size` bytes. Throws Corruption or
// UnsupportedFormat.
MetaFrame decode_frame(std::string_view name, Bytes start, uint64_t file_size);

// A hash of `bytes` that differs from table to table.
RandomId fingerprint(Bytes bytes, const RandomId& table = {});

inline Bytes as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

}  // namespace zebra
