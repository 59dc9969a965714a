#include "reader/filter/builtin/builtin.h"

namespace zebra {

FilterPtr share(const Filter* filter) { return FilterPtr(filter); }

}  // namespace zebra
