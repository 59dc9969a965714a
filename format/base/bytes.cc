#include "format/base/bytes.h"

#include <string>

#include "zebra/error.h"

namespace zebra {

void malformed(std::string_view what) { throw Corruption(std::string(what)); }

}  // namespace zebra
