#include "zebra/storage.h"

#include "zebra/error.h"

namespace zebra {

void Storage::sync(const std::string& /*folder*/) {}

void Storage::check_access(const Access& /*access*/) {
  throw InvalidArgument("this storage cannot give files an owner or a mode, as SECURE BY needs");
}

}  // namespace zebra
