#pragma once

#include <sys/types.h>

#include "zebra/storage.h"

namespace zebra {

// The arguments of chown(2), where -1 changes nothing.
struct Owner {
  uid_t user;
  gid_t group;
};

// Throws InvalidArgument for a name that this machine does not know.
Owner find_owner(const Access& access);

}  // namespace zebra
