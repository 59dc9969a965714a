#pragma once

#include <thrift/protocol/TProtocol.h>
#include <thrift/transport/TSocket.h>

#include <cstdint>
#include <memory>
#include <string>

namespace zebra::cli {

// A client's socket, spoken to in the way that its first bytes show: buffered or framed, binary or
// compact. Reading throws apache::thrift::TException when the client has gone, or stalls within a
// call, or sends one that is malformed or too large.
class Wire {
 public:
  struct Call {
    std::string name;
    int32_t number = 0;
  };

  explicit Wire(std::shared_ptr<apache::thrift::transport::TSocket> socket);

  // Whether `error` is about what a client sent, who is still there to be told.
  static bool is_bad_call(const apache::thrift::TException& error);

  apache::thrift::protocol::TProtocol& protocol() { return *protocol_; }

  // Waits for any length of time, and reads up to the call's arguments.
  Call begin_call();
  void skip_arguments();

  // Answers with the IOError that every call of HBase's declares.
  void send_io_error(const Call& call, const std::string& message);

  // Discards what the client is still sending, since closing over it would lose the last answer.
  void drain();

 private:
  class Meter;

  std::shared_ptr<apache::thrift::transport::TSocket> socket_;
  std::shared_ptr<Meter> meter_;
  std::unique_ptr<apache::thrift::protocol::TProtocol> protocol_;
};

}  // namespace zebra::cli
