#include "format/json/parse_json.h"

#include <fmt/core.h>

#include <optional>

#include "format/arrow/arrow_column.h"
#include "format/column/text_column.h"
#include "format/json/column_builder.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using Texts = std::span<const std::string_view>;
using Accept = ColumnParser::Accept;

// So many are set aside at a time, while their bytes are in the cache.
constexpr size_t kTextsAtOnce = 128;

Column parse_all(const Field& field, Texts texts, Accept accept) {
  JsonTokenizer tokenizer;
  JsonColumnBuilder builder(field, accept, tokenizer);
  for (size_t first = 0; first < texts.size(); first += kTextsAtOnce) {
    const Texts some = texts.subspan(first, std::min(kTextsAtOnce, texts.size() - first));
    for (const std::string_view text : some) builder.add(text);
    builder.flush(first == 0 ? ceil_div(texts.size(), kTextsAtOnce) : 0);
    tokenizer.forget();
  }
  return std::move(builder).finish();
}

// Tries the texts one by one, and returns those that pass.
std::vector<std::string_view> sift(const Field& field, Texts texts, Accept accept,
                                   size_t most_faults, std::vector<JsonFault>& faults) {
  std::vector<std::string_view> sound;
  JsonTokenizer tokenizer;
  std::optional<JsonColumnBuilder> builder;
  for (size_t i = 0; i < texts.size() && faults.size() < most_faults; ++i) {
    if (!builder) builder.emplace(field, accept, tokenizer);
    try {
      builder->add(texts[i]);
      builder->flush();
      sound.push_back(texts[i]);
    } catch (const JsonError& error) {
      faults.push_back(error.in(texts, i));
      builder.reset();
    }
  }
  return sound;
}

}  // namespace

ParsedJson parse_json(const Field& field, Texts texts, Accept accept, size_t most_faults) {
  ParsedJson parsed;
  try {
    parsed.values = parse_all(field, texts, accept);
  } catch (const JsonError&) {
    parsed.values =
        parse_all(field, sift(field, texts, accept, most_faults, parsed.faults), accept);
  }
  return parsed;
}

std::optional<JsonFault> append_nested(const Type& type, Texts texts, Column& out) {
  Buffer joined(0);  // For its padding.
  for (const std::string_view text : texts) joined.append(text.data(), text.size());
  std::vector<std::string_view> copies;
  const char* next = joined.as<char>();
  for (const std::string_view text : texts) {
    copies.emplace_back(text.data() == nullptr ? nullptr : next, text.size());
    next += text.size();
  }
  const ParsedJson parsed = parse_json({.type = type}, copies, Accept::Any, 1);
  if (!ArrowColumn(type, parsed.values).append_to(out, 0, parsed.values.length, kMaxColumnText)) {
    throw InvalidArgument("neighbouring values hold more than 2 GiB of text or 2^27 items");
  }
  return parsed.faults.empty() ? std::nullopt : std::optional(parsed.faults[0]);
}

Column parse_nested(const Type& type, std::string_view text) {
  Column column = empty_column(type);
  const std::string_view present = text.empty() ? "" : text;
  const std::optional<JsonFault> fault = append_nested(type, {&present, 1}, column);
  if (!fault) return column;
  const std::string place = fault->path.empty() ? "" : " at " + quoted_for_message(fault->path);
  throw InvalidArgument(
      fmt::format("in {}{}: {}", quoted_for_message(text), place, fault->problem));
}

}  // namespace zebra
