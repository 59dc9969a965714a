// zebra_fuzz list                    names the targets
// zebra_fuzz seeds TARGET FOLDER     writes a target's seeds
// zebra_fuzz replay TARGET [FILE...] runs the files, or else the seeds, once
// zebra_fuzz --target=TARGET ...     is libFuzzer, in a build that has it

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] int LLVMFuzzerRunDriver(int*, char***, int (*)(const uint8_t*, size_t));

namespace zebra::fuzz {
namespace {

const Target* chosen = nullptr;

void choose(std::string_view name) {
  const auto found = std::ranges::find(targets(), name, &Target::name);
  expect(found != targets().end(), "there is no such target");
  chosen = &*found;
}

int run_one(const uint8_t* bytes, size_t size) {
  accepted([&] { chosen->run({reinterpret_cast<const char*>(bytes), size}); });
  return 0;
}

void replay(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    std::ostringstream input;
    input << std::ifstream(path).rdbuf();
    accepted([&] { chosen->run(input.view()); });
  }
  if (!paths.empty()) return;
  // A seed that is refused would leave the code behind the refusal unvisited.
  for (const std::string& seed : chosen->seeds()) surely([&] { chosen->run(seed); });
}

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  size_t number = 0;
  for (const std::string& seed : chosen->seeds()) {
    std::ofstream(folder / fmt::format("seed-{}", number++)) << seed;
  }
}

int run(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const std::string verb = words.empty() ? "" : words[0];
  if (verb == "list") {
    for (const Target& target : targets()) fmt::print("{}\n", target.name);
  } else if (verb == "seeds" && words.size() == 3) {
    choose(words[1]);
    write_seeds(words[2]);
  } else if (verb == "replay" && words.size() >= 2) {
    choose(words[1]);
    replay(std::span(words).subspan(2));
  } else {
    expect(verb.starts_with("--target=") && LLVMFuzzerRunDriver != nullptr, "see scripts/fuzz");
    choose(verb.substr(verb.find('=') + 1));
    return LLVMFuzzerRunDriver(&count, &arguments, run_one);
  }
  return 0;
}

}  // namespace
}  // namespace zebra::fuzz

// NOLINTNEXTLINE(bugprone-exception-escape): an exception is a finding.
int main(int count, char** arguments) { return zebra::fuzz::run(count, arguments); }
