#include "format/json/tokens.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <array>
#include <memory_resource>

#include "format/json/skip.h"
#include "format/json/strings.h"
#include "format/schema/check.h"

namespace zebra {
namespace {

namespace json = simdjson::ondemand;

static_assert(kJsonPadding >= simdjson::SIMDJSON_PADDING && kJsonPadding >= ColumnParser::kPadding);

// A row is an object around its columns.
constexpr int kDeepest = kMaxNesting + 1;

[[noreturn]] void refuse(const char* at, std::string_view why) {
  throw JsonError{.at = at, .problem = std::string(why), .is_malformed = true};
}

std::string_view explain(simdjson::error_code error) {
  switch (error) {
    case simdjson::UTF8_ERROR:
      return "it is not UTF-8";
    case simdjson::UNCLOSED_STRING:
      return "it is not valid JSON: a string is not closed";
    case simdjson::UNESCAPED_CHARS:
      return "it is not valid JSON: a string holds a control character that is not escaped";
    case simdjson::STRING_ERROR:
      return "it is not valid JSON: a string holds a bad escape, or half of a surrogate pair";
    case simdjson::EMPTY:
      return "it is not valid JSON: there is no value";
    default:
      return "it is not valid JSON: a comma, colon, bracket or double quote is missing or surplus";
  }
}

JsonKind kind_of_word(std::string_view word) {
  if (skip_json_number(word.begin(), word.end()) == word.end()) return JsonKind::Number;
  if (word == "null") return JsonKind::Null;
  if (word == "true" || word == "false") return JsonKind::Bool;
  if (word == "NaN" || word == "Infinity" || word == "-Infinity") return JsonKind::Number;
  refuse(word.data(),
         fmt::format("it is not valid JSON: expected a value, found {}", quoted_for_message(word)));
}

}  // namespace

struct JsonTokenizer::Impl {
  template <typename T>
  T checked(simdjson::simdjson_result<T>&& result) {
    if (result.error() != simdjson::SUCCESS) [[unlikely]] {
      fail(result.error());
    }
    return std::move(result).value_unsafe();
  }

  [[noreturn]] void fail(simdjson::error_code error) const { refuse(place, explain(error)); }

  void add(JsonKind kind, std::string_view text) {
    tokens.push(JsonToken{text.data(), static_cast<uint32_t>(text.size()), kind});
  }

  // Adds a token for an array or object, and then those that `add_each` adds for its parts.
  template <typename Parts, typename AddEach>
  void add_nested(JsonKind kind, Parts parts, AddEach add_each) {
    const size_t own = tokens.size() / sizeof(JsonToken);
    add(kind, {place, place});
    uint32_t count = 0;
    for (auto each : parts) {
      add_each(checked(std::move(each)));
      ++count;
    }
    tokens.as<JsonToken>()[own].size = count;
  }

  char* allocate(size_t size) { return static_cast<char*>(kept.allocate(size + kJsonPadding, 1)); }

  void add_unescaped(std::string_view text) {
    char* copy = allocate(text.size());
    add(JsonKind::String, {copy, text.copy(copy, text.size())});
  }

  bool has_escape(std::string_view text) const {
    return has_escapes && text.find('\\') != std::string_view::npos;
  }

  void add_key(json::field& field) {
    const char* first = field.key().raw();
    const char* end = field.value().raw_json_token().data() - 2;
    while (*end != '"') --end;
    const std::string_view key(first, end);
    has_escape(key) ? add_unescaped(checked(field.unescaped_key())) : add(JsonKind::String, key);
  }

  // `Value` is a document or a value within one.
  template <typename Value>
  [[gnu::always_inline]] void add_value(Value& value, std::string_view raw, int depth) {
    place = raw.data();
    if (raw[0] == '{' || raw[0] == '[') {
      if (depth == kDeepest) refuse(place, "it is " + too_deep());
      return raw[0] == '{' ? add_object(checked(value.get_object()), depth + 1)
                           : add_array(checked(value.get_array()), depth + 1);
    }
    while (is_json_blank(raw.back())) raw.remove_suffix(1);
    if (raw[0] != '"') {
      add(kind_of_word(raw), raw);
    } else if (has_escape(raw)) {
      add_unescaped(checked(value.get_string()));
    } else {
      checked(value.get_raw_json_string());
      add(JsonKind::String, {raw.data() + 1, raw.size() - 2});
    }
  }

  // A text that is cut short ends where a value should stand.
  std::string_view raw_of(json::value& value) const {
    const std::string_view raw = value.raw_json_token();
    if (raw.data() >= end_of_text) fail(simdjson::TAPE_ERROR);
    return raw;
  }

  void add_object(json::object object, int depth) {
    add_nested(JsonKind::Object, object, [&](json::field field) {
      const std::string_view raw = raw_of(field.value());
      add_key(field);
      add_value(field.value(), raw, depth);
    });
  }

  void add_array(json::array array, int depth) {
    add_nested(JsonKind::Array, array,
               [&](json::value item) { add_value(item, raw_of(item), depth); });
  }

  json::parser parser;
  Buffer tokens;
  const char* place = nullptr;  // Of the latest value.
  const char* end_of_text = nullptr;
  bool has_escapes = false;
  std::pmr::monotonic_buffer_resource kept;
  Buffer rewritten;
};

JsonTokenizer::JsonTokenizer() : impl_(std::make_unique<Impl>()) {}
JsonTokenizer::~JsonTokenizer() = default;

const JsonToken* JsonTokenizer::read(std::string_view text) {
  Impl& self = *impl_;
  self.tokens.resize(0);
  self.place = text.data();
  self.end_of_text = text.data() + text.size();
  self.has_escapes = text.find('\\') != std::string_view::npos;
  json::document document =
      self.checked(self.parser.iterate(text.data(), text.size(), text.size() + kJsonPadding));
  const std::string_view raw = self.checked(document.raw_json_token());
  self.add_value(document, raw, 0);
  const char* rest = raw.data() + raw.size();
  const bool is_nested = raw[0] == '{' || raw[0] == '[';
  if (is_nested ? document.current_location().get(rest) == simdjson::SUCCESS
                : rest != self.end_of_text) {
    refuse(rest, "it is not valid JSON: more follows the value");
  }
  return self.tokens.as<JsonToken>();
}

std::string_view JsonTokenizer::rewrite(const JsonToken*& token) {
  Buffer& out = impl_->rewritten;
  out.resize(0);
  append_tokens(token, false, out);
  return {static_cast<char*>(std::memcpy(impl_->allocate(out.size()), out.data(), out.size())),
          out.size()};
}

void JsonTokenizer::forget() { impl_->kept.release(); }

std::string_view describe(JsonKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"null", "a bool", "a number", "a string", "an array", "an object"});
  return kNames.at(static_cast<size_t>(kind));
}

JsonFault JsonError::in(std::span<const std::string_view> texts, size_t text) const {
  const size_t position =
      reinterpret_cast<uintptr_t>(at) - reinterpret_cast<uintptr_t>(texts[text].data());
  return {text, position < texts[text].size() ? position : 0, path, problem, is_malformed};
}

}  // namespace zebra
