#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace zebra {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

// The numbers are stored in tables, so new types go at the end.
enum class TypeId : uint8_t {
  Null,
  Bool,
  Int8,
  Int16,
  Int32,
  Int64,
  UInt8,
  UInt16,
  UInt32,
  UInt64,
  Float16,
  Float,
  Double,
  Decimal,    // An integer of `size` bytes, to be divided by 10^scale.
  Date,       // Since 1970-01-01: 32-bit days, or 64-bit milliseconds.
  Time,       // Since midnight: 32 bits for seconds and milliseconds, else 64.
  Timestamp,  // 64 bits since 1970-01-01 00:00; UTC if there is a zone, else wall-clock time.
  Duration,
  String,  // UTF-8.
  Bytes,
  FixedBytes,
  Record,     // A child for each field.
  List,       // One child, the item. A collection is a list of records.
  FixedList,  // The same, with `size` items a value.
  Map,        // A list whose item is a NOT NULL record of a NOT NULL scalar key and a value.
};

enum class TimeUnit : uint8_t { Day, Second, Milli, Micro, Nano };

struct Field;

// The most records, lists and maps that a value may lie within.
constexpr int kMaxNesting = 64;

// Members that do not apply to `id` keep their defaults, so that types compare with `==`.
struct Type {
  TypeId id = TypeId::Bytes;
  TimeUnit unit = TimeUnit::Day;  // Date, Time, Timestamp, Duration.
  int precision = 0;              // Decimal: 1 to 38.
  int scale = 0;                  // Decimal.
  int size = 0;                   // Decimal: 4, 8 or 16 bytes. FixedBytes: bytes. FixedList: items.
  std::string zone;               // Timestamp.
  std::vector<Field> children;
  bool keys_sorted = false;  // Map: Arrow's flag, which is kept and not checked.

  static Type decimal(int precision, int scale);

  bool has_text_offsets() const { return id == TypeId::String || id == TypeId::Bytes; }

  bool has_item_offsets() const { return id == TypeId::List || id == TypeId::Map; }
  bool is_nested() const { return id >= TypeId::Record; }

  // The bytes that one value takes in a Column; 0 for Null, Bool, String, Bytes and nested types.
  size_t width() const;

  // The type in the schema language.
  std::string to_string() const;

  bool operator==(const Type&) const;
};

// Arrow's key-value metadata, kept in order.
using Metadata = std::vector<std::pair<std::string, std::string>>;

struct Field {
  std::string name;
  Type type;
  bool nullable = true;
  Metadata metadata;

  bool operator==(const Field&) const = default;
};

inline Type Type::decimal(int precision, int scale) {
  return {.id = TypeId::Decimal, .precision = precision, .scale = scale, .size = 16};
}

inline bool Type::operator==(const Type&) const = default;

struct Schema {
  std::vector<Field> fields;
  Metadata metadata;

  // Reads the schema language, such as `id:long, name:string`. Throws InvalidArgument.
  static Schema parse(std::string_view text);

  // The schema in the schema language, which leaves out metadata.
  std::string to_string() const;

  std::optional<size_t> find(std::string_view name) const;

  // Like `find`, but throws InvalidArgument, suggesting the nearest name.
  size_t index_of(std::string_view name) const;

  bool operator==(const Schema&) const = default;
};

}  // namespace zebra
