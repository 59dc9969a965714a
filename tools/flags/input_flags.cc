#include "tools/flags/input_flags.h"

#include <vector>

#include "tools/input/input_format.h"

namespace zebra::cli {

InputFlags::InputFlags(CommandLine& line) : csv(line) {
  std::vector<std::string> names;
  for (const InputFormat& known : input_formats()) names.push_back(known.name);
  line.choice("--format", names, format, "By default as the inputs' endings say, or else csv");
  line.option("--encoding", "NAME", encoding, "As iconv names it; by default UTF-8");
  line.option("--rejects", "FILE", rejects, "Leave bad rows out, and list them in FILE");
}

}  // namespace zebra::cli
