#include "format/base/random_id.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "zebra/error.h"

namespace zebra {

RandomId RandomId::generate() {
  RandomId id;
  if (getentropy(id.bytes.data(), id.bytes.size()) != 0) {
    throw IoError("cannot draw a random ID: " + std::generic_category().message(errno));
  }
  return id;
}

std::string RandomId::hex() const { return fmt::format("{:02x}", fmt::join(bytes, "")); }

}  // namespace zebra
