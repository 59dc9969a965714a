#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "zebra/options.h"

namespace zebra::cli {

// Thrown by `parse` once it has printed the help.
struct HelpShown {};

// The arguments of one verb. The verb declares them, calls `parse`, and finds its variables filled.
class CommandLine {
 public:
  CommandLine(const std::string& verb, const std::string& summary, std::vector<std::string> words);
  ~CommandLine();

  // Each of these must be given.
  void argument(const char* name, std::string& value, const char* help);
  void arguments(const char* name, std::vector<std::string>& values, const char* help);
  void required(const char* flag, const char* kind, std::string& value, const char* help);

  void option(const char* flag, const char* kind, std::string& value, const char* help);
  void option(const char* flag, const char* kind, std::optional<std::string>& value,
              const char* help);
  void repeated(const char* flag, const char* kind, std::vector<std::string>& values,
                const char* help);
  void choice(const char* flag, const std::vector<std::string>& choices, std::string& value,
              const char* help);
  void number(const char* flag, std::optional<uint64_t>& value, const char* help);
  void flag(const char* flag, bool& value, const char* help);
  void flag(const char* flag, std::optional<bool>& value, bool set_to, const char* help);

  void threads(Options& options);

  // `example` ends the help. Throws InvalidArgument or HelpShown.
  void parse(const char* example);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace zebra::cli
