#include "tools/csv/valid_utf8.h"

#include <simdjson.h>

#include "zebra/text.h"

namespace zebra::cli {

size_t valid_size(std::string_view text) {
  return simdjson::validate_utf8(text) ? text.size() : valid_utf8_prefix(text);
}

}  // namespace zebra::cli
