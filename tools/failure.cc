#include "tools/failure.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>

#include "tools/progress.h"
#include "zebra/text.h"

namespace zebra::cli {

void tell(std::string_view message) {
  print_above_progress(fmt::format("zebra: {}\n", printable(message)));
}

void tell_lines(std::string_view message) {
  size_t end = message.find("\n  ");
  tell(message.substr(0, end));
  while (end != std::string_view::npos) {
    message.remove_prefix(end + 1);
    end = message.find("\n  ");
    print_above_progress(printable(message.substr(0, end)) + "\n");
  }
}

void fail_with_errno(std::string_view action, std::string_view path) {
  const std::string reason = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot {} {}: {}", action, path, reason));
}

}  // namespace zebra::cli
