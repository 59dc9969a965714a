#include "tools/serve/server.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <thrift/transport/TServerSocket.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <thread>

#include "Hbase.h"
#include "tools/failure.h"
#include "tools/serve/gateway.h"
#include "tools/serve/wire.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

using apache::thrift::TException;
using apache::thrift::transport::TServerSocket;
using apache::thrift::transport::TSocket;

// This many connections beyond the limit are told why they are refused. Further ones are closed.
constexpr size_t kMaxRefusals = 16;
constexpr std::chrono::milliseconds kTick{250};

constexpr auto kWrites = std::to_array<std::string_view>({
    "append",       "atomicIncrement", "checkAndPut",    "compact",       "createTable",
    "deleteAll",    "deleteAllRow",    "deleteAllRowTs", "deleteAllTs",   "deleteTable",
    "disableTable", "enableTable",     "increment",      "incrementRows", "majorCompact",
    "mutateRow",    "mutateRowTs",     "mutateRows",     "mutateRowsTs",
});

struct Processor : thrift::HbaseProcessor {
  using HbaseProcessor::dispatchCall;
  using HbaseProcessor::HbaseProcessor;
};

// Returns after a bad call, since there is no telling where the next one starts.
void answer_calls(Wire& wire, Gateway& gateway) {
  Processor processor(make_calls(gateway));
  while (true) {
    Wire::Call call;
    try {
      call = wire.begin_call();
      if (std::ranges::count(kWrites, call.name) == 0) {
        processor.dispatchCall(&wire.protocol(), &wire.protocol(), call.name, call.number, nullptr);
      } else {
        wire.skip_arguments();
        wire.send_io_error(call, call.name + " would write, and Zebra's tables are read-only");
      }
    } catch (const TException& error) {
      if (!Wire::is_bad_call(error)) throw;
      wire.send_io_error(call, fmt::format("the call is malformed, or has more than {} MiB or {} "
                                           "items in a list",
                                           kMaxCallBytes >> 20, kMaxListItems));
      return;
    }
  }
}

void converse(const std::shared_ptr<TSocket>& socket, Gateway& gateway, bool is_admitted) {
  try {
    Wire wire(socket);
    if (is_admitted) {
      answer_calls(wire, gateway);
    } else {
      wire.send_io_error(wire.begin_call(),
                         fmt::format("the server has {} connections, which is its limit "
                                     "(--max-connections)",
                                     gateway.limits.connections));
    }
    wire.drain();
  } catch (const TException&) {  // NOLINT(bugprone-empty-catch): the client has gone.
  } catch (const std::exception& error) {
    tell(fmt::format("dropped a connection: {}", error.what()));
  }
}

class Connections {
 public:
  explicit Connections(Gateway& gateway) : gateway_(gateway) {}

  void start(const std::shared_ptr<TSocket>& socket) {
    const bool is_admitted = admitted_ < gateway_.limits.connections;
    if (!is_admitted && refused_ >= kMaxRefusals) return;
    std::atomic<size_t>& count = is_admitted ? admitted_ : refused_;
    ++count;
    const auto leave = [](std::atomic<size_t>* entered) { --*entered; };
    std::unique_ptr<std::atomic<size_t>, decltype(leave)> place(&count, leave);
    std::thread([this, socket, is_admitted, held = std::move(place)] {
      converse(socket, gateway_, is_admitted);
    }).detach();
  }

 private:
  Gateway& gateway_;
  std::atomic<size_t> admitted_ = 0;
  std::atomic<size_t> refused_ = 0;
};

void allow_many_files() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void listen(TServerSocket& listener, const std::string& host, int port, const Limits& limits) {
  const auto patience = static_cast<int>(std::chrono::milliseconds(limits.patience).count());
  listener.setRecvTimeout(patience);
  listener.setSendTimeout(patience);
  listener.setKeepAlive(true);
  listener.setInterruptableChildren(false);
  try {
    listener.listen();
  } catch (const TException& error) {
    throw IoError(fmt::format("cannot listen on {} port {}: {}", host, port, error.what()));
  }
}

}  // namespace

void serve(const std::string& folder, const std::string& host, int port, const Limits& limits,
           const Options& options) {
  Gateway gateway{limits, Catalog(folder, options), OpenScanners(limits), host};
  std::signal(SIGPIPE, SIG_IGN);  // The log's reader may leave.
  apache::thrift::GlobalOutput.setOutputFunction([](const char*) {});  // It logs each hang-up.
  allow_many_files();
  TServerSocket listener(host, port);
  listen(listener, host, port, limits);
  gateway.port = listener.getPort();
  tell(fmt::format("serving {} on {} port {}", folder, host, gateway.port));

  std::thread([&] {
    while (true) {
      std::this_thread::sleep_for(kTick);
      gateway.scanners.close_idle();
      gateway.catalog.close_changed();
    }
  }).detach();
  Connections connections(gateway);
  while (true) {
    try {
      connections.start(std::static_pointer_cast<TSocket>(listener.accept()));
    } catch (const std::exception& error) {
      tell(fmt::format("cannot take a connection: {}", error.what()));
      std::this_thread::sleep_for(kTick);
    }
  }
}

}  // namespace zebra::cli
