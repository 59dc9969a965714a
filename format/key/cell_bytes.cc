#include "format/key/cell_bytes.h"

#include <algorithm>

#include "format/base/ordinal.h"
#include "format/column/text_column.h"
#include "format/key/key_order.h"

namespace zebra {
namespace {

constexpr size_t kScaleBytes = 4;

size_t twos_complement_bytes(Int128 number) {
  const auto magnitude = static_cast<UInt128>(number < 0 ? ~number : number);
  const auto high = static_cast<uint64_t>(magnitude >> 64);
  const size_t bits =
      high != 0 ? 64 + std::bit_width(high) : std::bit_width(static_cast<uint64_t>(magnitude));
  return bits / 8 + 1;
}

Int128 read_signed(std::string_view bytes) {
  const size_t unused_bits = 128 - 8 * bytes.size();
  return static_cast<Int128>(read_big_endian(bytes) << unused_bits) >> unused_bits;
}

template <typename T>
void swap_bytes(const T* values, size_t count, T* out) {
  for (size_t i = 0; i < count; ++i) {
    out[i] = static_cast<T>(__builtin_bswap64(static_cast<uint64_t>(values[i])) >>
                            (64 - 8 * std::min<size_t>(sizeof(T), 8)));
  }
}

void write_equal_widths(const Type& type, const Column& column, Buffer& out) {
  if (type.id == TypeId::Bool) {
    for (size_t row = 0; row < column.length; ++row)
      out.data()[row] = column.bool_value(row) * 0xFF;
  } else if (type.id == TypeId::FixedBytes) {
    std::copy_n(column.values.data(), out.size(), out.data());
  } else {
    with_value_type(type, [&]<typename T>(T) {
      swap_bytes(column.values.as<T>(), column.length, out.as<T>());
    });
  }
}

}  // namespace

void append_big_endian(UInt128 number, size_t width, std::string& out) {
  const std::array<uint64_t, 2> words = {__builtin_bswap64(static_cast<uint64_t>(number >> 64)),
                                         __builtin_bswap64(static_cast<uint64_t>(number))};
  out.append(reinterpret_cast<const char*>(words.data()) + sizeof words - width, width);
}

UInt128 read_big_endian(std::string_view bytes) {
  UInt128 number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

size_t cell_width(const Type& type) {
  return type.id == TypeId::Bool ? 1 : type.id == TypeId::Decimal ? 0 : type.width();
}

void append_cell_bytes(const Type& type, const Column& column, size_t row, std::string& out) {
  const size_t width = type.width();
  if (type.has_text_offsets()) {
    out += column.text(row);
  } else if (type.id == TypeId::Bool) {
    out += column.bool_value(row) ? '\xFF' : '\0';
  } else if (type.id == TypeId::FixedBytes) {
    out.append(column.values.as<char>() + row * width, width);
  } else if (type.id == TypeId::Decimal) {
    const Int128 unscaled = ordinal_at(type, column, row);
    append_big_endian(static_cast<UInt128>(type.scale), kScaleBytes, out);
    append_big_endian(static_cast<UInt128>(unscaled), twos_complement_bytes(unscaled), out);
  } else {
    append_big_endian(load<uint64_t>(column.values.data() + row * width), width, out);
  }
}

Column to_cell_bytes(const Type& type, const Column& column, Column cells) {
  clear_column({}, cells);
  const size_t rows = column.length;
  const size_t width = cell_width(type);
  if (type.has_text_offsets()) {
    std::copy_n(text_offsets(column) + 1, rows, add_text_rows(cells, rows));
    cells.values.append(column.values.data(), text_offsets(column)[rows]);
  } else if (type.id == TypeId::Decimal) {
    std::string cell;
    for (size_t row = 0; row < rows; ++row) {
      cell.clear();
      append_cell_bytes(type, column, row, cell);
      append_text(cells, cell);
    }
  } else {
    const auto step = static_cast<uint32_t>(width);
    lane_kernels().count_up(step, step, rows, add_text_rows(cells, rows));
    cells.values.resize(rows * width);
    if (width != 0) write_equal_widths(type, column, cells.values);
  }
  return cells;
}

std::optional<Int128> ordinal_of_cell_bytes(const Type& type, std::string_view bytes) {
  if (type.id == TypeId::Decimal) {
    if (bytes.size() <= kScaleBytes || bytes.size() > kScaleBytes + sizeof(Int128)) return {};
    const Int128 unscaled = read_signed(bytes.substr(kScaleBytes));
    const bool is_exact = read_signed(bytes.substr(0, kScaleBytes)) == type.scale &&
                          kScaleBytes + twos_complement_bytes(unscaled) == bytes.size();
    return is_exact ? std::optional(unscaled) : std::nullopt;
  }
  if (bytes.empty() || bytes.size() != cell_width(type)) return {};
  if (is_unsigned(type)) return static_cast<Int128>(read_big_endian(bytes));
  const Int128 number = read_signed(bytes);
  if (type.id == TypeId::Bool) {
    return number == 0 || number == -1 ? std::optional(-number) : std::nullopt;
  }
  if (!is_float(type)) return number;
  return with_value_type(
      type, [&]<typename T>(T) -> Int128 { return flip_float_bits(static_cast<T>(number)); });
}

std::optional<Value> value_of_cell_bytes(const Type& type, std::string_view bytes) {
  if (is_text(type)) {
    if (type.has_text_offsets() || bytes.size() == type.width()) return Value(bytes);
  } else if (const std::optional<Int128> ordinal = ordinal_of_cell_bytes(type, bytes)) {
    return value_of_ordinal(type, *ordinal);
  }
  return std::nullopt;
}

}  // namespace zebra
