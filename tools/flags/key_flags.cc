#include "tools/flags/key_flags.h"

#include <fmt/core.h>

#include <vector>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

std::string unescaped(const std::string& text) {
  return std::string(parse_value({TypeId::Bytes}, text).text(0));
}

// The result may point into `text`.
Value typed_value(const Type& type, std::string& text) {
  switch (type.id) {
    case TypeId::String:
      return text;
    case TypeId::Bytes:
    case TypeId::FixedBytes:
      return text = unescaped(text);
    case TypeId::Null:
      return nullptr;
    case TypeId::Bool:
      return parse_value(type, text).bool_value(0);
    case TypeId::Float:
      return parse_value(type, text).value<float>(0);
    case TypeId::Float16:
    case TypeId::Double:
      return parse_value({TypeId::Double}, text).value<double>(0);
    default:
      parse_value(type, text);  // Says what is wrong with a text that the type cannot hold.
      const Int128 number = parse_floor(type, text).value;
      if (type.id == TypeId::Decimal) return Decimal{number, type.scale};
      return number < 0 ? Value(static_cast<int64_t>(number)) : static_cast<uint64_t>(number);
  }
}

std::vector<std::string> split_at_commas(const std::string& word) {
  std::vector<std::string> values(1);
  bool quoted = false;
  for (size_t i = 0; i < word.size(); ++i) {
    if (word[i] == ',' && !quoted) {
      values.emplace_back();
    } else if (word[i] != '"' || (quoted && word[i + 1] == '"' && ++i != 0)) {
      values.back() += word[i];
    } else {
      quoted = !quoted;
    }
  }
  if (quoted) throw InvalidArgument("a quote is not closed in the key " + quoted_for_message(word));
  return values;
}

}  // namespace

Key parse_key(const BasicTable::Reader& reader, std::span<const std::string> values) {
  const std::optional<SortInfo>& sort = reader.sort_info();
  if (const size_t most = sort ? sort->columns.size() : 1; values.size() > most) {
    throw InvalidArgument(fmt::format("the key is {}, but {} values were given",
                                      sort ? printable(sort->to_string()) : "a row number",
                                      values.size()));
  }
  std::vector<std::string> texts(values.begin(), values.end());
  std::vector<Value> key;
  for (size_t i = 0; i < texts.size(); ++i) {
    const Schema& schema = reader.schema();
    try {
      key.push_back(typed_value(
          sort ? schema.fields[schema.index_of(sort->columns[i].name)].type : Type{TypeId::UInt64},
          texts[i]));
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(
          sort ? fmt::format("the key's {}: {}", quoted_for_message(sort->columns[i].name),
                             error.what())
               : fmt::format("the rows have no common order, so a key is a row number: {}",
                             error.what()));
    }
  }
  // Of several tables, it is likelier that they were taken to share an order. They refuse a value.
  if (sort || reader.paths().size() > 1) return Key(Row(key));
  const uint64_t row_id = __builtin_bswap64(static_cast<uint64_t>(key[0].integer()));
  return Key::from_bytes({reinterpret_cast<const char*>(&row_id), sizeof row_id});
}

Key parse_key(const BasicTable::Reader& reader, const std::string& word) {
  if (word.find("\\x") != std::string::npos) return Key::from_bytes(unescaped(word));
  const bool several = reader.sort_info() && reader.sort_info()->columns.size() > 1;
  return parse_key(reader, several ? split_at_commas(word) : std::vector{word});
}

KeyRangeFlags::KeyRangeFlags(CommandLine& line) {
  line.option("--start", "KEY", start_, "From this key on, as in 42 or 'Oslo,2026-01-31'");
  line.option("--stop", "KEY", stop_, "Up to this key, which is left out");
  line.flag("--reversed", reversed_, "From the last row back; --start is then the high key");
}

void KeyRangeFlags::apply(const BasicTable::Reader& reader, Scan& scan) const {
  if (!start_.empty()) scan.start = parse_key(reader, start_);
  if (!stop_.empty()) scan.stop = parse_key(reader, stop_);
  scan.reversed = reversed_;
}

void KeyRangeFlags::apply_as_row_keys(const BasicTable::Reader& reader, Scan& scan) const {
  apply(reader, scan);
  const std::optional<SortInfo>& sort = reader.sort_info();
  if (!sort || sort->columns.size() != 1) return;
  const Schema& schema = reader.schema();
  if (!schema.fields[schema.index_of(sort->columns[0].name)].type.has_text_offsets()) return;
  for (std::optional<Key>* bound : {&scan.start, &scan.stop}) {
    if (!*bound || (*bound)->is_bytes()) continue;
    *bound = Key::from_bytes(std::string((*bound)->values()[0].text()));
  }
}

}  // namespace zebra::cli
