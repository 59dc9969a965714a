#include "reader/keys/key_ranges.h"

#include <fmt/core.h>

#include "format/base/ordinal.h"
#include "format/key/row_key.h"
#include "reader/keys/key_index.h"
#include "reader/keys/union_keys.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// Null is open.
struct End {
  const Key* key;
  bool after;
};

End end_of(const std::optional<Key>& key, bool after) {
  return {key && !(key->is_bytes() && key->bytes().empty()) ? &*key : nullptr, after};
}

RowRanges ranges_of(uint64_t begin, uint64_t end) {
  return begin < end ? RowRanges{{begin, end}} : RowRanges{};
}

std::vector<RowRanges> rows_between_ids(const OpenUnion& source, UInt128 low, UInt128 high) {
  std::vector<RowRanges> rows;
  for (size_t table = 0; table < source.tables.size(); ++table) {
    const UInt128 first = source.first_row_ids[table];
    const UInt128 end = source.first_row_ids[table + 1];
    rows.push_back(ranges_of(static_cast<uint64_t>(std::clamp(low, first, end) - first),
                             static_cast<uint64_t>(std::clamp(high, first, end) - first)));
  }
  return rows;
}

UInt128 row_id_of(const OpenUnion& source, End end, UInt128 if_open) {
  if (end.key == nullptr) return if_open;
  if (!end.key->is_bytes()) refuse_unsorted(source);
  return place_among_row_ids(end.key->bytes(), end.after);
}

std::optional<KeyBound> bound_of(const OpenUnion& source, End end) {
  if (end.key == nullptr) return std::nullopt;
  const KeyOrder& order = key_order(source);
  if (!end.key->is_bytes()) return KeyBound{order.bind(end.key->values()), end.after};
  const std::string_view bytes = end.key->bytes();
  if (auto values = decode_row_key(order, bytes)) return KeyBound{std::move(*values), end.after};
  if (key_bytes_ascend(source)) return place_bytes(order, bytes, end.after);
  if (auto values = decode_key_prefix(order, bytes)) return KeyBound{std::move(*values), false};
  throw InvalidArgument(fmt::format(
      "the bytes {} are no key of {}, and its keys do not ascend as bytes, so they bound nothing",
      quoted_for_message(bytes), printable(source.sort()->to_string())));
}

// By their values alone: a key is not past itself, whichever ends are included.
void check_direction(const KeyOrder& order, const KeyBound& low, const KeyBound& high,
                     bool reversed) {
  if (order.compare(low.values, high.values) <= 0) return;
  throw InvalidArgument(reversed ? "the start of a reversed scan must not come before its stop"
                                 : "the start of a scan must not come after its stop");
}

bool holds_only_positive_keys(const OpenTable& table) {
  const KeyIndex index(table);
  const Type& type = index.order().terms()[0].field.type;
  const uint64_t first_value = index.find({{{.is_null = true}}, true});
  if (index.find({{{.ordinal = 0}}, is_float(type)}) != first_value) return false;
  return !is_float(type) ||
         index.find({{{.ordinal = infinity_ordinal(type)}}, true}) == table.manifest.num_rows();
}

std::vector<RowRanges> rows_between(const OpenUnion& source, const std::optional<KeyBound>& low,
                                    const std::optional<KeyBound>& high) {
  std::vector<RowRanges> rows;
  for (const auto& table : source.tables) {
    const KeyIndex index(*table);
    rows.push_back(ranges_of(low ? index.find(*low) : 0,
                             high ? index.find(*high) : table->manifest.num_rows()));
  }
  return rows;
}

}  // namespace

std::vector<RowRanges> rows_in_bounds(const OpenUnion& source, const Scan& scan) {
  const End start = end_of(scan.start, scan.include_start == scan.reversed);
  const End stop = end_of(scan.stop, scan.include_stop != scan.reversed);
  const End low = scan.reversed ? stop : start;
  const End high = scan.reversed ? start : stop;
  if (!source.sort() || (low.key == nullptr && high.key == nullptr)) {
    return rows_between_ids(source, row_id_of(source, low, 0), row_id_of(source, high, UINT64_MAX));
  }
  const std::optional<KeyBound> from = bound_of(source, low);
  const std::optional<KeyBound> to = bound_of(source, high);
  if (from && to && !low.key->is_bytes() && !high.key->is_bytes()) {
    check_direction(key_order(source), *from, *to, scan.reversed);
  }
  return rows_between(source, from, to);
}

bool key_bytes_ascend(const OpenUnion& source) {
  if (!source.sort()) return true;
  return source.keys_ascend.get([&] {
    const Ascent ascent = ascent_of_keys(KeyOrder(source.schema(), *source.sort()));
    const auto is_positive = [](const auto& table) { return holds_only_positive_keys(*table); };
    return std::make_shared<bool>(ascent == Ascent::IfPositive
                                      ? std::ranges::all_of(source.tables, is_positive)
                                      : ascent == Ascent::Always);
  });
}

std::vector<RowRanges> rows_in_byte_range(const OpenUnion& source, std::string_view low,
                                          std::optional<std::string_view> high) {
  if (!source.sort()) {
    return rows_between_ids(source, place_among_row_ids(low, false),
                            high ? place_among_row_ids(*high, false) : UINT64_MAX);
  }
  const KeyOrder order(source.schema(), *source.sort());
  return rows_between(source, place_bytes(order, low, false),
                      high ? std::optional(place_bytes(order, *high, false)) : std::nullopt);
}

}  // namespace zebra
