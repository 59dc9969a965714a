#include "tools/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

#include "tools/io/output.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr uint64_t kMostThreads = 1024;

// CLI11 would read 010 as octal and let -1 wrap around.
uint64_t whole_number(const std::string& flag, const std::string& text) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    throw InvalidArgument(flag + " takes a whole number, not " + quoted_for_message(text));
  }
  return number;
}

}  // namespace

struct CommandLine::Impl {
  Impl(const std::string& verb, const std::string& summary) : app(summary + ".", "zebra " + verb) {}

  CLI::Option* add(const char* name, const char* kind, const char* help,
                   const std::function<void(const std::string&)>& take) {
    const auto take_all = [take](const CLI::results_t& texts) {
      std::ranges::for_each(texts, take);
      return true;
    };
    return app.add_option(name, CLI::callback_t(take_all), help)->type_name(kind);
  }

  CLI::App app;
  std::vector<std::string> words;
};

CommandLine::CommandLine(const std::string& verb, const std::string& summary,
                         std::vector<std::string> words)
    : impl_(std::make_unique<Impl>(verb, summary)) {
  impl_->words = std::move(words);
  std::ranges::reverse(impl_->words);
  impl_->app.get_formatter()->column_width(26);
  impl_->app.get_formatter()->label("REQUIRED", "");
}

CommandLine::~CommandLine() = default;

void CommandLine::argument(const char* name, std::string& value, const char* help) {
  required(name, "", value, help);
}

void CommandLine::arguments(const char* name, std::vector<std::string>& values, const char* help) {
  impl_->app.add_option(name, values, help)->type_name("")->required();
}

void CommandLine::required(const char* flag, const char* kind, std::string& value,
                           const char* help) {
  impl_->add(flag, kind, help, [&value](const std::string& text) { value = text; })->required();
}

void CommandLine::option(const char* flag, const char* kind, std::string& value, const char* help) {
  impl_->add(flag, kind, help, [&value](const std::string& text) { value = text; });
}

void CommandLine::option(const char* flag, const char* kind, std::optional<std::string>& value,
                         const char* help) {
  impl_->add(flag, kind, help, [&value](const std::string& text) { value = text; });
}

void CommandLine::repeated(const char* flag, const char* kind, std::vector<std::string>& values,
                           const char* help) {
  impl_->add(flag, kind, help, [&values](const std::string& text) { values.push_back(text); })
      ->take_all();
}

void CommandLine::choice(const char* flag, const std::vector<std::string>& choices,
                         std::string& value, const char* help) {
  const std::string kind = CLI::detail::join(choices, "|");
  impl_->add(flag, kind.c_str(), help, [=, &value](const std::string& text) {
    if (std::ranges::count(choices, text) == 0) {
      throw InvalidArgument(flag + (" takes " + kind + ", not " + quoted_for_message(text)));
    }
    value = text;
  });
}

void CommandLine::number(const char* flag, std::optional<uint64_t>& value, const char* help) {
  impl_->add(flag, "N", help,
             [flag, &value](const std::string& text) { value = whole_number(flag, text); });
}

void CommandLine::flag(const char* flag, bool& value, const char* help) {
  impl_->app.add_flag(flag, value, std::string(help));
}

void CommandLine::flag(const char* flag, std::optional<bool>& value, bool set_to,
                       const char* help) {
  impl_->app.add_flag_callback(flag, [&value, set_to] { value = set_to; }, help);
}

void CommandLine::threads(Options& options) {
  impl_->add("--threads", "N", "Use at most N threads; by default, every core",
             [&options](const std::string& text) {
               options.threads = std::min(whole_number("--threads", text), kMostThreads);
             });
}

void CommandLine::parse(const char* example) {
  CLI::App& app = impl_->app;
  app.footer(std::string("Example:\n  ") + example);
  try {
    app.parse(impl_->words);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    throw InvalidArgument(printable(error.what()) + "; see " + app.get_name() + " --help");
  }
}

}  // namespace zebra::cli
