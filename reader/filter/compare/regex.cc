#include "reader/filter/compare/regex.h"

#include <fmt/core.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "reader/filter/compare/unicode.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

constexpr size_t kMostSteps = 50'000'000;
constexpr size_t kStepsPerByte = 100;
constexpr size_t kLargestStack = size_t{64} << 20;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// What one thread needs to run any regex.
struct Workspace {
  Workspace() {
    if (!match || !context) throw std::bad_alloc();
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
    : pattern_(pattern),
      flags_(flags),
      code_(nullptr, pcre2_code_free),
      as_one_try_(nullptr, pcre2_code_free) {
  std::string scratch;
  const std::string translated =
      translate_java_regex(flags.utf8 ? repaired_utf8(pattern, scratch) : pattern, flags);
  code_ = compile(translated);
  uint32_t options = 0;
  pcre2_pattern_info(code_.get(), PCRE2_INFO_ALLOPTIONS, &options);
  // What follows the pattern ends any quotation or comment that it leaves open.
  if ((options & PCRE2_ANCHORED) == 0)
    as_one_try_ = compile("\\A.*?(?:" + translated + "\\E(?x)\n)");
}

Regex::Code Regex::compile(const std::string& translated) const {
  const std::string text = "(*ANY)" + translated;
  const uint32_t options = PCRE2_DOTALL | PCRE2_NEVER_BACKSLASH_C |
                           (flags_.ignore_case ? PCRE2_CASELESS : 0) |
                           (flags_.utf8 ? PCRE2_UTF : 0);
  int error = 0;
  size_t place = 0;
  Code code(pcre2_compile(units(text), text.size(), options, &error, &place, nullptr),
            pcre2_code_free);
  if (!code) {
    throw InvalidArgument(
        fmt::format("bad regex {}: {}", quoted_for_message(pattern_), message_of(error)));
  }
  pcre2_jit_compile(code.get(), PCRE2_JIT_COMPLETE);
  return code;
}

bool Regex::is_found_in(std::string_view bytes) const {
  thread_local Workspace workspace;
  const std::string_view text = flags_.utf8 ? repaired_utf8(bytes, workspace.text) : bytes;
  const auto search = [&](const Code& code, size_t steps) {
    pcre2_set_match_limit(workspace.context.get(),
                          static_cast<uint32_t>(std::min<size_t>(steps, UINT32_MAX)));
    return pcre2_match(code.get(), units(text), text.size(), 0, PCRE2_NO_UTF_CHECK,
                       workspace.match.get(), workspace.context.get());
  };
  const size_t most = std::max(kMostSteps, kStepsPerByte * text.size());
  int result = search(code_, as_one_try_ ? kStepsPerByte : most);
  if (as_one_try_ && result == PCRE2_ERROR_MATCHLIMIT) result = search(as_one_try_, most);
  if (result >= PCRE2_ERROR_NOMATCH) return result >= 0;
  throw InvalidArgument(fmt::format("the regex {} backtracks too much on {} ({}); simplify it",
                                    quoted_for_message(pattern_), quoted_for_message(text),
                                    message_of(result)));
}

}  // namespace zebra
