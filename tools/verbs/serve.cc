#include <fmt/core.h>

#include "tools/serve/server.h"
#include "tools/verbs/verbs.h"

namespace zebra::cli {
namespace {

uint64_t within(const char* flag, uint64_t value, uint64_t low, uint64_t high) {
  if (value >= low && value <= high) return value;
  throw InvalidArgument(fmt::format("{} must be from {} to {}, not {}", flag, low, high, value));
}

}  // namespace

ExitCode run_serve(CommandLine& line) {
  std::string folder;
  std::string host = "127.0.0.1";
  std::optional<uint64_t> port, connections, scanners, timeout;
  Options options;
  line.argument("DIR", folder, "A folder of closed tables; its subfolders are namespaces");
  line.number("--port", port, "The port (default: 9090); 0 takes any free one");
  line.option("--host", "ADDRESS", host,
              "Where to listen (default: 127.0.0.1); whoever reaches it can read every table");
  line.number("--max-connections", connections, "The most clients at once (default: 256)");
  line.number("--max-scanners", scanners, "The most open scanners (default: 256)");
  line.number("--timeout", timeout, "Seconds until an unused scanner is closed (default: 60)");
  line.threads(options);
  line.parse("zebra serve warehouse --port 9090");
  if (host.empty()) throw InvalidArgument("--host is empty; 0.0.0.0 means every address");

  const Limits usual;
  const Limits limits = {
      within("--max-connections", connections.value_or(usual.connections), 1, 100'000),
      within("--max-scanners", scanners.value_or(usual.scanners), 1, 100'000),
      std::chrono::seconds(
          within("--timeout", timeout.value_or(usual.patience.count()), 1, 1'000'000))};
  serve(folder, host, static_cast<int>(within("--port", port.value_or(9090), 0, 65535)), limits,
        options);
}

}  // namespace zebra::cli
