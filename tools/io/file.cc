#include "tools/io/file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "tools/failure.h"
#include "tools/interrupt.h"

namespace zebra::cli {
namespace {

constexpr int kMillisBetweenChecks = 100;

}  // namespace

std::string ending_of(const std::string& path) {
  std::string ending = std::filesystem::path(path).extension();
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return ending;
}

File::File(int descriptor, std::string name, std::string_view action)
    : descriptor_(descriptor), name_(std::move(name)) {
  if (descriptor_ >= 0) return;
  check_interrupt();
  fail_with_errno(action, name_);
}

File File::open_to_read(const std::string& path) {
  if (path == "-") return {dup(STDIN_FILENO), "standard input", "read"};
  return {open(path.c_str(), O_RDONLY), path, "open"};
}

File File::open_to_write(const std::string& path) {
  return {open(path.c_str(), O_WRONLY), path, "write"};
}

File File::standard_output() { return {dup(STDOUT_FILENO), "standard output", "write"}; }

File File::create_unique(std::string& path, std::string name) {
  return {mkstemp(path.data()), std::move(name), "create"};
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

size_t File::read(std::span<char> out, std::optional<uint64_t> offset) const {
  size_t done = 0;
  while (done < out.size()) {
    check_interrupt();
    // Only one thread gets the signal, so the others must not wait for a pipe for good.
    pollfd readable{.fd = descriptor_, .events = POLLIN};
    if (!offset && poll(&readable, 1, kMillisBetweenChecks) <= 0) continue;
    const std::span<char> rest = out.subspan(done);
    const ssize_t count =
        offset ? pread(descriptor_, rest.data(), rest.size(), static_cast<off_t>(*offset + done))
               : ::read(descriptor_, rest.data(), rest.size());
    if (count == 0) break;
    if (count > 0) {
      done += static_cast<size_t>(count);
    } else if (errno != EINTR) {
      fail_with_errno("read", name_);
    }
  }
  check_interrupt();  // Ctrl-C also ends the writer of a pipe, whose end is then not the data's.
  return done;
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    check_interrupt();
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      fail_with_errno("write", name_);
    }
  }
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_with_errno("write", name_);
}

}  // namespace zebra::cli
