#include "reader/filter/unicode.h"

#include <unicase.h>
#include <unistr.h>

#include <cstdlib>
#include <memory>

#include "zebra/text.h"

namespace zebra {
namespace {

const uint8_t* units(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

}  // namespace

std::string_view repaired_utf8(std::string_view bytes, std::string& scratch) {
  size_t valid = valid_utf8_prefix(bytes);
  if (valid == bytes.size()) return bytes;
  scratch.clear();
  for (; valid != bytes.size(); valid = valid_utf8_prefix(bytes)) {
    scratch.append(bytes.substr(0, valid)).append("\uFFFD");
    bytes.remove_prefix(valid);
    ucs4_t ignored = 0;
    bytes.remove_prefix(static_cast<size_t>(u8_mbtouc(&ignored, units(bytes), bytes.size())));
  }
  return scratch.append(bytes);
}

void lower_case(std::string_view bytes, std::string& out) {
  out.resize(bytes.size());
  char* lower = out.data();
  int all_bits = 0;
  for (const char c : bytes) {
    all_bits |= c;
    *lower++ = static_cast<char>(c + (c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0));
  }
  if ((all_bits & 0x80) == 0) return;

  size_t size = 0;
  const std::unique_ptr<uint8_t, void (*)(void*)> mapped(
      u8_tolower(units(bytes), bytes.size(), nullptr, nullptr, nullptr, &size), std::free);
  if (!mapped) throw std::bad_alloc();
  out.assign(reinterpret_cast<const char*>(mapped.get()), size);
}

}  // namespace zebra
