#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tools/io/source.h"
#include "tools/progress.h"

namespace zebra::cli {

// A text file or pipe that can be read from its start again and again. What is read from a pipe is
// kept in a nameless temporary file for that.
class Input {
 public:
  // "-" is standard input. An empty `encoding` means UTF-8. The bytes that are read, before
  // they are unpacked, are added to `progress`.
  Input(const std::string& path, std::string encoding, Progress& progress);

  const std::string& name() const { return name_; }

  // Before it is unpacked. A pipe has none.
  std::optional<uint64_t> size() const { return size_; }

  // The text as UTF-8, unpacked if it is gzip or zstd. Only the newest source may be read.
  std::unique_ptr<Source> open() const;

  // The same, for the last time: no more of a pipe is kept.
  std::unique_ptr<Source> open_last() const;

  class Pipe;

 private:
  std::unique_ptr<Source> open_raw() const;

  std::string path_;
  std::string name_;
  std::string encoding_;
  Progress* progress_;
  std::optional<uint64_t> size_;
  decltype(&gunzipped) unpack_ = nullptr;
  uint64_t start_ = 0;  // Standard input may be a file of which some has been read.
  std::shared_ptr<Pipe> pipe_;
};

}  // namespace zebra::cli
