#include "tools/output/json.h"

namespace zebra::cli {

std::string json_string(std::string_view text) {
  std::string json(text.size() * kLongestJsonEscape + 1, '"');
  json.resize(static_cast<size_t>(write_json_text(text, true, json.data() + 1) - json.data()));
  return json + '"';
}

}  // namespace zebra::cli
