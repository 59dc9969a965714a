#include "meta/stored/frame.h"

#include <fmt/format.h>

#include <algorithm>

#include "format/base/checksum.h"
#include "zebra/error.h"

namespace zebra {
namespace {

uint64_t frame_checksum(const MetaFrame& frame, std::string_view name) {
  const Bytes covered(reinterpret_cast<const uint8_t*>(&frame), offsetof(MetaFrame, checksum));
  return checksum(covered, frame.label.id, checksum(as_bytes(name), {}, 0));
}

void check_section(const MetaFrame::Section& section, Bytes bytes, const RandomId& id,
                   uint64_t offset) {
  require(bytes.size() == section.size, "it is cut short");
  require(checksum(bytes, id, offset) == section.checksum, "its checksum does not match");
}

}  // namespace

void MetaFrame::check_head(Bytes bytes) const {
  check_section(head, bytes, label.id, sizeof(MetaFrame));
}

void MetaFrame::check_tail(Bytes bytes) const {
  check_section(tail, bytes, label.id, tail_offset());
}

std::vector<uint8_t> encode_frame(std::string_view name, const FrameLabel& label, Bytes head,
                                  Bytes tail) {
  MetaFrame frame{.label = label};
  frame.head = {head.size(), checksum(head, label.id, sizeof frame)};
  frame.tail = {tail.size(), checksum(tail, label.id, frame.tail_offset())};
  frame.checksum = frame_checksum(frame, name);
  std::vector<uint8_t> bytes(sizeof frame + head.size() + tail.size());
  store(bytes.data(), frame);
  std::ranges::copy(head, bytes.data() + sizeof frame);
  std::ranges::copy(tail, bytes.data() + frame.tail_offset());
  return bytes;
}

MetaFrame decode_frame(std::string_view name, Bytes start, uint64_t file_size) {
  require(start.size() >= sizeof(MetaFrame), "it is cut short");
  const auto frame = load<MetaFrame>(start.data());
  require(frame.magic == MetaFrame().magic, "it does not start as Zebra's metadata does");
  require(frame.checksum == frame_checksum(frame, name), "the checksum of its header is wrong");
  if (frame.version != kTableFormatVersion) {
    throw UnsupportedFormat(fmt::format("it has format version {}, and this Zebra reads version {}",
                                        frame.version, kTableFormatVersion));
  }
  require(frame.head.size <= file_size && frame.tail.size <= file_size &&
              frame.tail_offset() + frame.tail.size == file_size,
          "it does not have the length that its header gives");
  return frame;
}

RandomId fingerprint(Bytes bytes, const RandomId& table) {
  RandomId hash;
  store(hash.bytes.data(), checksum(bytes, table, 0));
  store(hash.bytes.data() + 8, checksum(bytes, table, load<uint64_t>(hash.bytes.data())));
  return hash;
}

}  // namespace zebra
