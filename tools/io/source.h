#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "zebra/buffer.h"

namespace zebra::cli {

// Bytes that are read once, in order.
class Source {
 public:
  virtual ~Source() = default;

  // Fills `out` and returns the bytes read, which are fewer only at the end.
  virtual size_t read(std::span<char> out) = 0;
};

// Appends `size` bytes to `buffer`. Returns false if the source ended first.
bool read_more(Source& source, Buffer& buffer, size_t size);

inline std::string_view text_of(const Buffer& buffer) { return {buffer.as<char>(), buffer.size()}; }

// Each throws BadData, with `name`, for what it cannot convert or what ends too soon.
std::unique_ptr<Source> gunzipped(std::unique_ptr<Source> source, std::string name);
std::unique_ptr<Source> unzstded(std::unique_ptr<Source> source, std::string name);
std::unique_ptr<Source> as_utf8(std::unique_ptr<Source> source, std::string name,
                                const std::string& encoding);

}  // namespace zebra::cli
