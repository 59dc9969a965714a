#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "format/json/tokens.h"
#include "format/schema/nested.h"
#include "zebra/json.h"

namespace zebra {
namespace {

// When objects are too wide for records. Rows may be wider, since a table may.
struct Limits {
  size_t keys;
  size_t sparse_scalars;  // At any depth, if nearly all of them are missing in an object.
};
constexpr Limits kNestedLimits = {1000, 200};
constexpr Limits kRowLimits = {20'000, 1000};
constexpr size_t kSparse = 20;  // One in so many is there.

constexpr size_t kMostDigits = 38;

// What the scalars in one place have been.
class Scalars {
 public:
  void add(const JsonToken& token) {
    const std::string_view text = token.text();
    if (token.kind == JsonKind::Number) {
      numbers_.add({&text, 1});
      whole_numbers_ &= text.size() <= kMostDigits && text.back() <= '9' &&
                        std::ranges::none_of(text, [](char c) { return c == '.' || c > '9'; });
    } else if (token.kind == JsonKind::String) {
      quoted_numbers_ = quoted_numbers_ && is_quoted_number(text);
      moments_ = moments_ && text.size() >= 8 && text[0] >= '0' && text[0] <= '9';
      if (moments_) strings_.add({&text, 1});
    }
  }

  void add(const Scalars& other) {
    numbers_.add(other.numbers_);
    strings_.add(other.strings_);
    whole_numbers_ &= other.whole_numbers_;
    quoted_numbers_ &= other.quoted_numbers_;
    moments_ &= other.moments_;
  }

  // Nothing if no type holds them all.
  std::optional<Type> type(unsigned kinds) const {
    if (kinds == 0) return Type{TypeId::Null};
    if (kinds == bit(JsonKind::Bool)) return Type{TypeId::Bool};
    if (kinds == bit(JsonKind::String)) {
      const Type type = strings_.type();
      return moments_ && type.id >= TypeId::Date ? type : Type{TypeId::String};
    }
    TypeGuess numbers = numbers_;
    if (kinds == (bit(JsonKind::Number) | bit(JsonKind::String)) && quoted_numbers_) {
      numbers.add("nan");
    } else if (kinds != bit(JsonKind::Number)) {
      return std::nullopt;
    }
    if (numbers.type().id != TypeId::String) return numbers.type();
    if (kinds == bit(JsonKind::Number) && whole_numbers_) return Type::decimal(kMostDigits, 0);
    return std::nullopt;
  }

 private:
  TypeGuess numbers_;
  TypeGuess strings_;
  bool whole_numbers_ = true;
  bool quoted_numbers_ = true;
  bool moments_ = true;
};

// Of the values in one place.
struct Spread {
  size_t width = 1;  // The scalars of a record, at any depth.
  uint64_t values = 0;
  bool is_record = false;
};

}  // namespace

// What the values in one place have been.
struct JsonGuess::Shape {
  struct Key {
    std::string name;
    std::unique_ptr<Shape> values = std::make_unique<Shape>();
    uint64_t last_object = 0;
  };

  const JsonToken* add(const JsonToken* token, const Limits& limits) {
    const JsonToken value = *token++;
    ++count;
    if (value.kind != JsonKind::Null) kinds |= bit(value.kind);
    if (value.kind < JsonKind::Array) {
      scalars.add(value);
    } else if (value.kind == JsonKind::Array) {
      for (size_t i = 0; i < value.size; ++i) token = made(items).add(token, kNestedLimits);
    } else {
      ++objects;
      for (size_t i = 0, expected = 0; i < value.size; ++i) {
        token = values_of(token->text(), expected, limits, true).add(token + 1, kNestedLimits);
      }
    }
    return token;
  }

  void add(const Shape& other, const Limits& limits = kNestedLimits) {
    count += other.count;
    objects += other.objects;
    kinds |= other.kinds;
    scalars.add(other.scalars);
    if (other.items) made(items).add(*other.items);
    if (other.map_values) become_map().add(*other.map_values);
    size_t expected = 0;
    for (const auto& key : other.keys)
      values_of(key->name, expected, limits, false).add(*key->values);
  }

  // Where the values under a key go.
  Shape& values_of(std::string_view name, size_t& expected, const Limits& limits, bool in_object) {
    if (map_values) return *map_values;
    if (expected >= keys.size() || keys[expected]->name != name) {
      const auto found = positions.find(name);
      expected = found == positions.end() ? keys.size() : found->second;
    }
    if (expected == keys.size()) {
      if (keys.size() == limits.keys || name.find('\0') != name.npos) return become_map();
      positions.emplace(keys.emplace_back(std::make_unique<Key>(std::string(name)))->name,
                        expected);
    }
    Key& key = *keys[expected++];
    // A row that repeats a key is a bad row, and no reason to give up the columns.
    const bool repeated = in_object && std::exchange(key.last_object, objects) == objects;
    return repeated && &limits != &kRowLimits ? become_map() : *key.values;
  }

  Shape& become_map() {
    if (!map_values) map_values = std::make_unique<Shape>(merged_values());
    positions.clear();
    keys.clear();
    return *map_values;
  }

  Shape merged_values() const {
    Shape merged;
    for (const auto& key : keys) merged.add(*key->values);
    return merged;
  }

  static Shape& made(std::unique_ptr<Shape>& shape) {
    if (!shape) shape = std::make_unique<Shape>();
    return *shape;
  }

  Field field(std::string name) const {
    if (kinds == bit(JsonKind::Object)) return {std::move(name), object_type(kNestedLimits)};
    if (kinds == bit(JsonKind::Array)) {
      Type list = list_of({TypeId::Null});
      if (items) list.children[0] = items->field("item");
      return {std::move(name), std::move(list)};
    }
    if (std::optional<Type> type = scalars.type(kinds)) return {std::move(name), std::move(*type)};
    return {std::move(name), {TypeId::String}, true, json_metadata()};
  }

  Type object_type(const Limits& limits) const {
    if (spread(limits).is_record) {
      Type record{TypeId::Record};
      for (const auto& key : keys) record.children.push_back(key->values->field(key->name));
      return record;
    }
    Type map = map_of({TypeId::String}, {});
    map.children[0].type.children[1] =
        map_values ? map_values->field("value") : merged_values().field("value");
    return map;
  }

  Spread spread(const Limits& limits) const {
    const Spread single{.values = count};
    if (kinds != bit(JsonKind::Object) || keys.empty()) return single;
    Spread record{.width = 0, .is_record = true};
    for (const auto& key : keys) {
      const Spread field = key->values->spread(kNestedLimits);
      record.width += field.width;
      record.values += field.values;
    }
    const bool sparse = record.width * objects > kSparse * record.values;
    return sparse && record.width > limits.sparse_scalars ? single : record;
  }

  uint64_t count = 0;
  uint64_t objects = 0;
  unsigned kinds = 0;  // But for null.
  Scalars scalars;
  std::unique_ptr<Shape> items;
  std::vector<std::unique_ptr<Key>> keys;  // Until the objects prove to be maps.
  std::unordered_map<std::string_view, size_t> positions;
  std::unique_ptr<Shape> map_values;
};

JsonGuess::JsonGuess() : shape_(std::make_unique<Shape>()) {}
JsonGuess::JsonGuess(JsonGuess&&) noexcept = default;
JsonGuess& JsonGuess::operator=(JsonGuess&&) noexcept = default;
JsonGuess::~JsonGuess() = default;

std::vector<JsonFault> JsonGuess::add(std::span<const std::string_view> texts) {
  std::vector<JsonFault> faults;
  JsonTokenizer tokenizer;
  for (size_t i = 0; i < texts.size(); ++i) {
    try {
      const JsonToken* token = tokenizer.read(texts[i]);
      if (token->kind != JsonKind::Object) {
        throw JsonError{nullptr,
                        fmt::format("expected an object, found {}", describe(token->kind))};
      }
      shape_->add(token, kRowLimits);
    } catch (const JsonError& error) {
      faults.push_back(error.in(texts, i));
    }
  }
  return faults;
}

void JsonGuess::add(const JsonGuess& other) { shape_->add(*other.shape_, kRowLimits); }

bool JsonGuess::empty() const { return shape_->count == 0; }

Type JsonGuess::type() const { return shape_->object_type(kRowLimits); }

}  // namespace zebra
