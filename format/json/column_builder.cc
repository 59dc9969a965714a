#include "format/json/column_builder.h"

#include <fmt/core.h>

#include <utility>

#include "format/base/bits.h"
#include "format/base/ordinal.h"
#include "format/column/text_column.h"
#include "format/language/spelling.h"
#include "zebra/error.h"

namespace zebra {
namespace {

std::string unknown_key(const Type& record, std::string_view key) {
  std::vector<std::string_view> names;
  names.reserve(record.children.size());
  for (const Field& field : record.children) names.emplace_back(field.name);
  return fmt::format("the key {} is not in the schema{}", quoted_for_message(key),
                     suggestion(key, names));
}

}  // namespace

JsonColumnBuilder::JsonColumnBuilder(const Field& field, ColumnParser::Accept accept,
                                     JsonTokenizer& tokenizer, std::string path)
    : key_(field.name),
      field_(field),
      guessed_(accept == ColumnParser::Accept::Guessed),
      tokenizer_(tokenizer),
      path_(std::move(path)) {
  const Type& type = field.type;
  plain_kinds_ = find_plain_kinds();
  if (!type.is_nested()) parser_.emplace(type, accept);
  if (type.has_item_offsets()) offsets_.push(uint32_t{0});
  children_.reserve(type.children.size());
  for (const Field& child : type.children) {
    const bool is_field = type.id == TypeId::Record;
    if (is_field) positions_.emplace(child.name, children_.size());
    children_.emplace_back(child, accept, tokenizer,
                           !is_field ? path_ : path_ + (path_.empty() ? "" : ".") + child.name);
  }
  if (type.id == TypeId::Map) children_[0].children_[0].plain_kinds_ = bit(JsonKind::String);
}

unsigned JsonColumnBuilder::find_plain_kinds() const {
  const Type& type = field_.type;
  if (type.is_nested() || holds_json(field_)) return 0;
  if (!guessed_) return bit(JsonKind::Bool) | bit(JsonKind::Number) | bit(JsonKind::String);
  if (type.id == TypeId::Bool) return bit(JsonKind::Bool);
  return bit(type.id <= TypeId::Decimal ? JsonKind::Number : JsonKind::String);
}

const JsonToken* JsonColumnBuilder::add(const JsonToken* token) {
  const Type& type = field_.type;
  const JsonKind kind = token->kind;
  if (kind == JsonKind::Null) {
    add_null(token->data);
    return token + 1;
  }
  if (type.id == TypeId::Record && kind == JsonKind::Object) return add_record(token);
  if (type.id == TypeId::Map ? kind == JsonKind::Object
                             : type.id > TypeId::Record && kind == JsonKind::Array) {
    return add_items(token);
  }
  if ((plain_kinds_ & bit(kind)) != 0 ||
      (is_float(type) && kind == JsonKind::String && is_quoted_number(token->text()))) {
    texts_.push_back(token++->text());
  } else if (type.id == TypeId::String && (!guessed_ || plain_kinds_ == 0)) {
    texts_.push_back(tokenizer_.rewrite(token));
  } else if (type.id == TypeId::Record || type.id == TypeId::Map) {
    refuse(token->data, fmt::format("expected an object, found {}", describe(kind)));
  } else {
    refuse(token->data,
           fmt::format("expected {}, found {}", printable(type.to_string()), describe(kind)));
  }
  ++rows_;
  return token;
}

size_t JsonColumnBuilder::find_field(std::string_view key, size_t expected) const {
  if (expected < children_.size() && key == children_[expected].field_.name) return expected;
  const auto found = positions_.find(key);
  return found == positions_.end() ? kNoField : found->second;
}

const JsonToken* JsonColumnBuilder::add_record(const JsonToken* token) {
  const JsonToken object = *token++;
  const size_t row = rows_++;
  for (size_t i = 0, expected = 0; i < object.size; ++i, ++expected) {
    expected = find_field(token->text(), expected);
    if (expected == kNoField) refuse(token->data, unknown_key(field_.type, token->text()));
    JsonColumnBuilder& child = children_[expected];
    if (child.rows_ != row) child.refuse(token->data, "its key appears twice in one object");
    token = child.add(token + 1);
  }
  if (object.size == children_.size()) return token;
  for (JsonColumnBuilder& child : children_) {
    if (child.rows_ == row) child.add_null(object.data);
  }
  return token;
}

const JsonToken* JsonColumnBuilder::add_items(const JsonToken* token) {
  const Type& type = field_.type;
  const JsonToken list = *token++;
  JsonColumnBuilder& items = children_[0];
  if (type.id == TypeId::FixedList && std::cmp_not_equal(list.size, type.size)) {
    refuse(list.data, fmt::format("expected {} items, found {}", type.size, list.size));
  }
  if (type.id == TypeId::Map) {
    for (size_t i = 0; i < list.size; ++i)
      token = items.children_[1].add(items.children_[0].add(token));
    items.rows_ += list.size;
  } else {
    for (size_t i = 0; i < list.size; ++i) token = items.add(token);
  }
  if (items.rows_ > kMaxColumnText) refuse(list.data, "it has too many items");
  if (type.has_item_offsets()) offsets_.push(static_cast<uint32_t>(items.rows_));
  ++rows_;
  return token;
}

void JsonColumnBuilder::add_null(const char* at) {
  if (!field_.nullable) {
    refuse(at, path_.empty() && field_.type.is_nested() ? "it is null"
                                                        : "it is NOT NULL, but has no value");
  }
  add_nothing();
}

void JsonColumnBuilder::add_nothing() {
  const Type& type = field_.type;
  parser_ ? void(texts_.emplace_back()) : null_rows_.push_back(rows_);
  ++rows_;
  if (type.has_item_offsets()) return offsets_.push(static_cast<uint32_t>(children_[0].rows_));
  for (JsonColumnBuilder& child : children_) {
    for (int i = type.id == TypeId::Record ? 1 : type.size; i > 0; --i) child.add_nothing();
  }
}

void JsonColumnBuilder::flush(size_t growth) {
  for (JsonColumnBuilder& child : children_) child.flush(growth);
  if (!parser_) return;
  if (const size_t taken = parser_->append(texts_); taken != texts_.size()) {
    const std::string_view text = texts_[taken];
    try {
      parse_value(field_.type, text);
    } catch (const InvalidArgument& error) {
      refuse(text.data(), error.what());
    }
    refuse(text.data(), fmt::format("{} does not fit the type {}", quoted_for_message(text),
                                    field_.type.to_string()));
  }
  texts_.clear();
  if (growth != 0) parser_->reserve(rows_ * growth);
}

Column JsonColumnBuilder::finish() && {
  if (parser_) return std::move(*parser_).finish();
  Column column{.length = rows_, .null_count = null_rows_.size(), .offsets = std::move(offsets_)};
  if (!null_rows_.empty()) column.validity = make_bits(rows_, true);
  for (const size_t row : null_rows_) put_bit(column.validity.data(), row, false);
  for (JsonColumnBuilder& child : children_) column.children.push_back(std::move(child).finish());
  return column;
}

void JsonColumnBuilder::refuse(const char* at, std::string problem) const {
  throw JsonError{at, std::move(problem), path_};
}

}  // namespace zebra
