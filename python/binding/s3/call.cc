#include "python/binding/s3/call.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <system_error>

#include "python/binding/binding.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra::python {
namespace {

enum class Answer : uint8_t { No, Yes, Failed, Refused };

// Taking the GIL from a busy thread costs milliseconds, so not for every wait.
constexpr std::chrono::milliseconds kSignalInterval(100);

// No other thread may take the GIL: whoever holds it may be waiting for that thread, and Python
// ends threads that ask for it during its exit.
void check_signals_if_main_thread() {
  if (gettid() != getpid()) return;
  static std::chrono::steady_clock::time_point checked;
  const auto now = std::chrono::steady_clock::now();
  if (now - checked < kSignalInterval || Py_IsInitialized() == 0) return;
  checked = now;
  const HeldGil acquired;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

bool hand_over(const Socket& service, S3Verb verb, const Socket& connection) {
  iovec byte = {&verb, sizeof verb};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message = {.msg_iov = &byte,
                    .msg_iovlen = 1,
                    .msg_control = control.data(),
                    .msg_controllen = control.size()};
  cmsghdr* rights = CMSG_FIRSTHDR(&message);
  *rights = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  const int descriptor = connection.get();
  std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
  return TEMP_FAILURE_RETRY(sendmsg(service.get(), &message, MSG_NOSIGNAL)) == 1;
}

}  // namespace

Socket::~Socket() { close(descriptor_); }

S3Call::S3Call(const Socket& service, S3Verb verb, std::string url, std::span<const uint8_t> body)
    : url_(std::move(url)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail(errno);
  socket_ = std::make_unique<Socket>(ends[0]);
  if (const Socket far_end(ends[1]); !hand_over(service, verb, far_end)) fail(errno);
  send(bytes_of(url_.data(), url_.size()));
  send(body);
}

void S3Call::send(std::span<const uint8_t> frame) {
  const uint64_t size = frame.size();
  send_bytes(bytes_of(&size, 1));
  send_bytes(frame);
}

bool S3Call::answer() {
  const auto given = static_cast<Answer>(receive_number());
  if (given == Answer::Failed) throw IoError(receive());
  if (given == Answer::Refused) throw InvalidArgument(receive());
  return given == Answer::Yes;
}

std::string S3Call::receive() {
  std::string frame(receive_number(), '\0');
  receive_bytes(frame.data(), frame.size());
  return frame;
}

void S3Call::receive(std::span<uint8_t> frame) {
  if (receive_number() != frame.size()) {
    throw IoError("cannot read " + printable(url_) + ": its size changed after it was opened");
  }
  receive_bytes(frame.data(), frame.size());
}

void S3Call::send_bytes(std::span<const uint8_t> bytes) {
  while (!bytes.empty()) {
    wait_for(POLLOUT);
    const ssize_t sent =
        ::send(socket_->get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(static_cast<size_t>(sent));
    } else if (const int error = errno; error != EAGAIN) {
      if (error == EPIPE || error == ECONNRESET) answer();  // It says why it hung up.
      fail(error);
    }
  }
}

void S3Call::receive_bytes(void* out, size_t size) {
  for (size_t done = 0; done < size;) {
    wait_for(POLLIN);
    const ssize_t got = recv(socket_->get(), static_cast<char*>(out) + done, size - done, 0);
    if (got <= 0) fail(got == 0 ? EPIPE : errno);
    done += static_cast<size_t>(got);
  }
}

uint64_t S3Call::receive_number() {
  uint64_t number = 0;
  receive_bytes(&number, sizeof number);
  return number;
}

void S3Call::wait_for(int16_t event) const {
  pollfd waiting = {.fd = socket_->get(), .events = event};
  while (true) {
    check_signals_if_main_thread();
    const int ready = poll(&waiting, 1, kSignalInterval.count());
    if (ready > 0) return;
    if (ready < 0 && errno != EINTR) fail(errno);
  }
}

void S3Call::fail(int error) const {
  throw IoError("cannot reach " + printable(url_) + ": " +
                (error == EPIPE || error == ECONNRESET
                     ? "the process that makes Zebra's S3 requests has ended; open the table again"
                     : std::generic_category().message(error)));
}

}  // namespace zebra::python
