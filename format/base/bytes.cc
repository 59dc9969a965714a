#include "format/base/bytes.h"

#include <string>

namespace zebra {

void malformed(std::string_view what) { throw Malformed(std::string(what)); }

}  // namespace zebra
