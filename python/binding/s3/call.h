#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

// The client of zebra_table/_s3/service.py, which describes the protocol.

namespace zebra::python {

class Socket {
 public:
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  ~Socket();
  Socket(const Socket&) = delete;
  Socket& operator=(const Socket&) = delete;

  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

enum class S3Verb : uint8_t { Open, Read, Create, Publish, List, Remove };

// One call, on a connection of its own. The service works on it until its answer is asked for, and
// gives it up if it is destroyed. Waiting needs no GIL, but the main thread notices Ctrl-C.
class S3Call {
 public:
  S3Call(const Socket& service, S3Verb verb, std::string url, std::span<const uint8_t> body = {});

  // An empty frame ends an upload.
  void send(std::span<const uint8_t> frame);

  // Waits for a yes or a no, or throws what the service reports.
  bool answer();

  // The frame that follows a yes. The second form needs to know its size.
  std::string receive();
  void receive(std::span<uint8_t> frame);

 private:
  void send_bytes(std::span<const uint8_t> bytes);
  void receive_bytes(void* out, size_t size);
  uint64_t receive_number();
  void wait_for(int16_t event) const;
  [[noreturn]] void fail(int error) const;

  std::string url_;
  std::unique_ptr<Socket> socket_;
};

template <typename T>
std::span<const uint8_t> bytes_of(const T* items, size_t count) {
  return {reinterpret_cast<const uint8_t*>(items), count * sizeof(T)};
}

}  // namespace zebra::python
