#include "format/storage/descriptor.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "zebra/error.h"

namespace zebra {

void throw_errno(std::string_view action, const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot {} {}: {}", action, path, cause));
}

Descriptor::~Descriptor() {
  if (is_open()) close();
}

bool Descriptor::close() { return ::close(std::exchange(number_, -1)) == 0; }

}  // namespace zebra
