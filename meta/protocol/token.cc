#include "meta/protocol/token.h"

#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>

#include <iterator>

#include "zebra/error.h"

namespace zebra {
namespace {

constexpr std::string_view kFrameName = "token";

}  // namespace

std::string encode_token(const Record& part, const RandomId& audience) {
  const std::vector<uint8_t> bytes =
      encode_frame(kFrameName, {FrameKind::Record, part.attempt, audience}, encode_record(part));
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

Record decode_token(std::string_view token, const RandomId& audience, const Table& table) {
  try {
    std::vector<uint8_t> bytes;
    boost::algorithm::unhex(token.begin(), token.end(), std::back_inserter(bytes));
    const MetaFrame frame = decode_frame(kFrameName, bytes, bytes.size());
    if (frame.label.table != audience) {
      throw InvalidArgument("the token was not prepared for this write of " + table.folder.shown());
    }
    const Bytes head = Bytes(bytes).subspan(sizeof frame, frame.head.size);
    frame.check_head(head);
    return decode_record(head, table.num_groups());
  } catch (const boost::algorithm::hex_decode_error&) {
    throw InvalidArgument("bad token: it is not pairs of hexadecimal digits");
  } catch (const Corruption& error) {
    throw InvalidArgument(fmt::format("bad token: {}", error.what()));
  }
}

CommitResult commit_token(const Table& table, std::string_view token) {
  return commit_record(table, RecordKind::Part, decode_token(token, table.id, table));
}

}  // namespace zebra
