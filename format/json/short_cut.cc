#include <algorithm>
#include <utility>

#include "format/json/column_builder.h"
#include "format/json/skip.h"

// The part of JsonColumnBuilder that reads usual texts with no tokens in between, knowing which key
// to expect. Each function returns the end of what it took, or null to leave the text to the
// tokenizer, which also names any fault. Nothing counts as taken that ends beyond `end`.

namespace zebra {

JsonColumnBuilder::KeyText::KeyText(std::string_view name) {
  const std::string text = '"' + std::string(name) + "\":";
  const auto is_plain = [](char c) {
    return c != '"' && c != '\\' && static_cast<uint8_t>(c) >= ' ';
  };
  if (text.size() > sizeof words || !std::ranges::all_of(name, is_plain) ||
      valid_utf8_prefix(name) != name.size()) {
    words[0] = 1;  // Under an empty mask it equals nothing.
    return;
  }
  size = text.size();
  std::memcpy(words.data(), text.data(), size);
  std::memset(masks.data(), 0xFF, size);
}

bool JsonColumnBuilder::KeyText::starts(const char* text) const {
  uint64_t difference = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < words.size(); ++i) {
    difference |= (load<uint64_t>(text + 8 * i) & masks[i]) ^ words[i];
  }
  return difference == 0;
}

// For a string that holds an escape, or more than ASCII.
const char* JsonColumnBuilder::scan_rare_string(const char* at, const char* end,
                                                std::string_view& text) const {
  bool escaped = false;
  const char* stop = at + 1;
  while (stop < end && *stop != '"') {
    if (static_cast<uint8_t>(*stop) < ' ') return nullptr;
    escaped |= *stop == '\\';
    stop += *stop == '\\' ? 2 : 1;
    if (static_cast<uint8_t>(*stop) < 0x80) stop = skip_all<count_plain_bytes>(stop, end);
  }
  if (stop >= end) return nullptr;
  text = escaped ? tokenizer_.read({at, stop + 1})->text() : std::string_view(at + 1, stop);
  return escaped || valid_utf8_prefix(text) == text.size() ? stop + 1 : nullptr;
}

[[gnu::always_inline]] inline const char* JsonColumnBuilder::scan_string(
    const char* at, const char* end, std::string_view& text) const {
  const char* stop = skip_all<count_plain_bytes>(at + 1, end);
  text = {at + 1, stop};
  if (*stop == '"') [[likely]]
    return stop + 1;
  std::string_view rare;  // So that `text` can stay in registers.
  stop = scan_rare_string(at, end, rare);
  text = rare;
  return stop;
}

[[gnu::always_inline]] inline const char* JsonColumnBuilder::scan(const char* at, const char* end) {
  at = skip_json_blanks(at, end);
  if (at >= end) return nullptr;
  std::string_view text;
  const char* stop = nullptr;
  if (*at == '"' && (plain_kinds_ & bit(JsonKind::String)) != 0) {
    stop = scan_string(at, end, text);
  } else if (*at <= '9' && (plain_kinds_ & bit(JsonKind::Number)) != 0) {
    stop = skip_json_number(at, end);
    text = {at, stop == nullptr ? at : stop};
  } else {
    return scan_other(at, end);
  }
  texts_.emplace_back(text.data(), text.size());
  ++rows_;
  return stop;
}

const char* JsonColumnBuilder::scan_other(const char* at, const char* end) {
  const TypeId id = field_.type.id;
  if (*at == '{' && id == TypeId::Record) return scan_record(at, end);
  if (id > TypeId::Record && *at == (id == TypeId::Map ? '{' : '[')) return scan_items(at, end);
  const std::string_view rest(at, end);
  if (rest.starts_with("null") && field_.nullable) {
    add_nothing();
    return at + 4;
  }
  const size_t size = rest.starts_with("true") ? 4 : rest.starts_with("false") ? 5 : 0;
  if (size == 0 || (plain_kinds_ & bit(JsonKind::Bool)) == 0) return nullptr;
  texts_.emplace_back(at, size);
  ++rows_;
  return at + size;
}

namespace {

// Calls `scan_part` for each part of the array or object that opens at `at`.
template <typename ScanPart>
[[gnu::always_inline]] inline const char* scan_parts(const char* at, const char* end,
                                                     ScanPart scan_part) {
  const char closing = *at == '{' ? '}' : ']';
  at = skip_json_blanks(at + 1, end);
  if (*at == closing) return at + 1;
  while (at < end) {
    at = scan_part(at);
    if (at == nullptr || at >= end) return nullptr;
    if (*at != ',') {
      at = skip_json_blanks(at, end);
      if (*at != ',') return *at == closing ? at + 1 : nullptr;
    }
    at = skip_json_blanks(at + 1, end);
  }
  return nullptr;
}

}  // namespace

// With its colon.
const char* JsonColumnBuilder::scan_key(const char* at, const char* end,
                                        std::string_view& key) const {
  at = *at == '"' ? scan_string(at, end, key) : nullptr;
  if (at == nullptr || at >= end) return nullptr;
  at = skip_json_blanks(at, end);
  return *at == ':' ? at + 1 : nullptr;
}

const char* JsonColumnBuilder::scan_record(const char* at, const char* end) {
  const size_t row = rows_++;
  JsonColumnBuilder* const first = children_.data();
  JsonColumnBuilder* const last = first + children_.size();
  JsonColumnBuilder* child = first;
  size_t count = 0;
  at = scan_parts(at, end, [&](const char* key) __attribute__((always_inline)) -> const char* {
    const char* value = nullptr;
    if (child != last && child->key_.starts(key)) [[likely]] {
      value = key + child->key_.size;
    } else {
      std::string_view name;
      value = scan_key(key, end, name);
      const size_t found =
          value == nullptr ? kNoField : find_field(name, static_cast<size_t>(child - first));
      if (found == kNoField) return nullptr;
      child = first + found;
    }
    ++count;
    return child->rows_ == row ? (child++)->scan(value, end) : nullptr;
  });
  for (child = first; count != children_.size() && at != nullptr && child != last; ++child) {
    if (child->rows_ != row) continue;
    if (!child->field_.nullable) return nullptr;
    child->add_nothing();
  }
  return at;
}

const char* JsonColumnBuilder::scan_items(const char* at, const char* end) {
  const Type& type = field_.type;
  JsonColumnBuilder& items = children_[0];
  const size_t before = items.rows_;
  if (type.id == TypeId::Map) {
    at = scan_parts(at, end, [&](const char* key) {
      JsonColumnBuilder& keys = items.children_[0];
      const char* value = scan_key(key, end, keys.texts_.emplace_back());
      items.rows_ = ++keys.rows_;
      return value == nullptr ? nullptr : items.children_[1].scan(value, end);
    });
  } else {
    at = scan_parts(at, end, [&](const char* item) { return items.scan(item, end); });
  }
  ++rows_;
  if (type.has_item_offsets()) {
    offsets_.push(static_cast<uint32_t>(items.rows_));
    return items.rows_ <= INT32_MAX ? at : nullptr;
  }
  return std::cmp_equal(items.rows_ - before, type.size) ? at : nullptr;
}

void JsonColumnBuilder::take_back(size_t rows) {
  const Type& type = field_.type;
  if (parser_) texts_.resize(texts_.size() - (rows_ - rows));
  rows_ = rows;
  while (!null_rows_.empty() && null_rows_.back() >= rows) null_rows_.pop_back();
  size_t child_rows = type.id == TypeId::Record ? rows : rows * static_cast<size_t>(type.size);
  if (type.has_item_offsets()) {
    offsets_.resize((rows + 1) * sizeof(uint32_t));
    child_rows = offsets_.as<uint32_t>()[rows];
  }
  for (JsonColumnBuilder& child : children_) child.take_back(child_rows);
}

void JsonColumnBuilder::add(std::string_view text) {
  if (text.data() == nullptr) return add_null(nullptr);
  const size_t rows = rows_;
  const char* end = text.data() + text.size();
  const char* stop = scan(text.data(), end);
  if (stop != nullptr && skip_json_blanks(stop, end) == end) return;
  take_back(rows);
  add(tokenizer_.read(text));
}

}  // namespace zebra
