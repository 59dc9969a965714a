#pragma once

#include <string_view>

#include "zebra/error.h"

namespace zebra::cli {

enum ExitCode : int { kSuccess = 0, kFailed = 1, kBadUsage = 2, kCouldNotTell = 3 };

// An input holds something that cannot be imported. A wrong flag is an InvalidArgument.
class BadData : public Error {
 public:
  using Error::Error;
};

// Writes a line to standard error, with its control characters escaped.
void tell(std::string_view message);

// Likewise for a message that may go on in indented lines, and in which users' text is escaped.
void tell_lines(std::string_view message);

// Throws IoError for `errno`, such as "cannot open a.csv: No such file or directory".
[[noreturn]] void fail_with_errno(std::string_view action, std::string_view path);

}  // namespace zebra::cli
