#pragma once

#include <span>
#include <string>

#include "tools/command_line.h"
#include "zebra/reader.h"

namespace zebra::cli {

// A key from the text of each of its first values. That of an unsorted table is a row number.
// Throws InvalidArgument.
Key parse_key(const BasicTable::Reader& reader, std::span<const std::string> values);

// A key in one word: its values, with commas between them and in double quotes where they hold one.
// A word with \xNN in it is a row key as the scanner shows it.
Key parse_key(const BasicTable::Reader& reader, const std::string& word);

// --start, --stop and --reversed.
class KeyRangeFlags {
 public:
  explicit KeyRangeFlags(CommandLine& line);

  void apply(const BasicTable::Reader& reader, Scan& scan) const;

  // The same, but a key of text is taken as a row key's bytes, whose bounds follow HBase.
  void apply_as_row_keys(const BasicTable::Reader& reader, Scan& scan) const;

 private:
  std::string start_;
  std::string stop_;
  bool reversed_ = false;
};

}  // namespace zebra::cli
