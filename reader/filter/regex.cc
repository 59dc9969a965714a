#include "reader/filter/regex.h"

#include <fmt/core.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>

#include "reader/filter/unicode.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr uint32_t kMostSteps = 10'000'000;
constexpr size_t kLargestStack = size_t{64} << 20;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// What one thread needs to run any regex.
struct Workspace {
  Workspace() {
    if (!match || !context) throw std::bad_alloc();
    pcre2_set_match_limit(context.get(), kMostSteps);
    pcre2_set_heap_limit(context.get(), kLargestStack / 1024);
    pcre2_jit_stack_assign(context.get(), nullptr, stack.get());
  }

  Owned<pcre2_match_data> match{pcre2_match_data_create(1, nullptr), pcre2_match_data_free};
  Owned<pcre2_match_context> context{pcre2_match_context_create(nullptr), pcre2_match_context_free};
  Owned<pcre2_jit_stack> stack{pcre2_jit_stack_create(size_t{32} << 10, kLargestStack, nullptr),
                               pcre2_jit_stack_free};
  std::string text;
};

PCRE2_SPTR units(std::string_view text) {
  return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
}

std::string message_of(int error) {
  std::array<PCRE2_UCHAR, 256> message{};
  pcre2_get_error_message(error, message.data(), message.size());
  return reinterpret_cast<const char*>(message.data());
}

}  // namespace

Regex::Regex(std::string_view pattern, Flags flags)
    : pattern_(pattern), utf8_(flags.utf8), code_(nullptr, pcre2_code_free) {
  std::string scratch;
  const std::string translated =
      "(*ANY)" + translate_java_regex(utf8_ ? repaired_utf8(pattern, scratch) : pattern, flags);
  const uint32_t options = PCRE2_DOTALL | PCRE2_NEVER_BACKSLASH_C |
                           (flags.ignore_case ? PCRE2_CASELESS : 0) | (utf8_ ? PCRE2_UTF : 0);
  int error = 0;
  size_t place = 0;
  code_.reset(
      pcre2_compile(units(translated), translated.size(), options, &error, &place, nullptr));
  if (!code_) {
    throw InvalidArgument(
        fmt::format("bad regex {}: {}", quoted_for_message(pattern), message_of(error)));
  }
  pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
}

bool Regex::is_found_in(std::string_view bytes) const {
  thread_local Workspace workspace;
  const std::string_view text = utf8_ ? repaired_utf8(bytes, workspace.text) : bytes;
  const int result = pcre2_match(code_.get(), units(text), text.size(), 0, PCRE2_NO_UTF_CHECK,
                                 workspace.match.get(), workspace.context.get());
  if (result >= PCRE2_ERROR_NOMATCH) return result >= 0;
  throw InvalidArgument(fmt::format("the regex {} backtracks too much on {} ({}); simplify it",
                                    quoted_for_message(pattern_), quoted_for_message(text),
                                    message_of(result)));
}

}  // namespace zebra
