#include "tools/serve/wire.h"

#include <sys/socket.h>
#include <thrift/protocol/TBinaryProtocol.h>
#include <thrift/protocol/TCompactProtocol.h>
#include <thrift/transport/TBufferTransports.h>

#include <array>

#include "hbase_types.h"
#include "tools/serve/limits.h"

namespace zebra::cli {

using namespace apache::thrift;
using namespace apache::thrift::protocol;
using namespace apache::thrift::transport;

namespace {

constexpr uint8_t kBinaryMark = 0x80;
constexpr uint8_t kCompactMark = 0x82;
constexpr uint32_t kBufferBytes = 64 << 10;

bool is_mark(uint8_t byte) { return byte == kBinaryMark || byte == kCompactMark; }

}  // namespace

// Counts the bytes of a call, which Thrift's own limit does only for some of them.
class Wire::Meter final : public TVirtualTransport<Meter> {
 public:
  explicit Meter(std::shared_ptr<TSocket> socket) : socket_(std::move(socket)) {}

  void restart() { count_ = 0; }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): Thrift's way to override.
  uint32_t read(uint8_t* out, uint32_t size) {
    if (count_ > kMaxCallBytes) throw TProtocolException(TProtocolException::SIZE_LIMIT);
    while (true) {
      try {
        const uint32_t received = socket_->read(out, size);
        count_ += received;
        return received;
      } catch (const TTransportException& error) {
        if (error.getType() != TTransportException::TIMED_OUT || count_ != 0) throw;
      }
    }
  }

  void write(const uint8_t* bytes, uint32_t size) { socket_->write(bytes, size); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  std::shared_ptr<TSocket> socket_;
  int64_t count_ = 0;
};

Wire::Wire(std::shared_ptr<TSocket> socket)
    : socket_(std::move(socket)), meter_(std::make_shared<Meter>(socket_)) {
  // A frame has four bytes of length before the mark. The binary protocol's old form has no mark.
  std::array<uint8_t, 5> first{};
  ssize_t size = 0;
  do {
    size = recv(socket_->getSocketFD(), first.data(), first.size(), MSG_PEEK | MSG_WAITALL);
  } while (size < 0 && (errno == EAGAIN || errno == EINTR));
  if (size != std::ssize(first)) throw TTransportException(TTransportException::END_OF_FILE);
  const bool is_framed = !is_mark(first[0]) && (is_mark(first[4]) || first[4] == 0);

  std::shared_ptr<TTransport> transport;
  if (is_framed) {
    auto framed = std::make_shared<TFramedTransport>(meter_, kBufferBytes, kBufferBytes);
    framed->setMaxFrameSize(kMaxCallBytes);
    transport = framed;
  } else {
    transport = std::make_shared<TBufferedTransport>(meter_, kBufferBytes);
  }
  if (first[is_framed ? 4 : 0] == kCompactMark) {
    protocol_ = std::make_unique<TCompactProtocol>(transport, kMaxCallBytes, kMaxListItems);
  } else {
    protocol_ = std::make_unique<TBinaryProtocol>(transport, kMaxCallBytes, kMaxListItems,
                                                  /*strict_read=*/false, /*strict_write=*/true);
  }
}

bool Wire::is_bad_call(const TException& error) {
  const auto* of_transport = dynamic_cast<const TTransportException*>(&error);
  return of_transport == nullptr || of_transport->getType() == TTransportException::CORRUPTED_DATA;
}

Wire::Call Wire::begin_call() {
  meter_->restart();
  Call call;
  TMessageType type = apache::thrift::protocol::T_CALL;
  protocol_->readMessageBegin(call.name, type, call.number);
  if (type != T_CALL) throw TProtocolException(TProtocolException::INVALID_DATA);
  return call;
}

void Wire::skip_arguments() {
  protocol_->skip(T_STRUCT);
  protocol_->readMessageEnd();
  protocol_->getTransport()->readEnd();
}

void Wire::send_io_error(const Call& call, const std::string& message) {
  thrift::IOError error;
  error.message = message;
  protocol_->writeMessageBegin(call.name, T_REPLY, call.number);
  protocol_->writeStructBegin("result");
  protocol_->writeFieldBegin("io", T_STRUCT, 1);
  error.write(protocol_.get());
  protocol_->writeFieldEnd();
  protocol_->writeFieldStop();
  protocol_->writeStructEnd();
  protocol_->writeMessageEnd();
  protocol_->getTransport()->writeEnd();
  protocol_->getTransport()->flush();
}

void Wire::drain() {
  shutdown(socket_->getSocketFD(), SHUT_WR);
  std::array<uint8_t, kBufferBytes> discarded;
  for (size_t total = 0; total < kMaxReplyBytes;) {
    const uint32_t size = socket_->read(discarded.data(), discarded.size());
    if (size == 0) return;
    total += size;
  }
}

}  // namespace zebra::cli
