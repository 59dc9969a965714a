#pragma once

#include <string>
#include <string_view>

#include "meta/protocol/records.h"

namespace zebra {

// A part's record as text. `audience` says who may commit it: the ID of a table or, for a one-shot
// write, where there is no table yet, the fingerprint of a definition.
std::string encode_token(const Record& part, const RandomId& audience);

// Throws InvalidArgument if it is no token, or is meant for another audience.
Record decode_token(std::string_view token, const RandomId& audience, const Table& table);

// Commits a token that was prepared for an open table.
CommitResult commit_token(const Table& table, std::string_view token);

}  // namespace zebra
