#include "format/nest/shred.h"

#include <cstring>

#include "format/base/bits.h"
#include "format/column/pick_rows.h"
#include "format/nest/map_shares.h"

namespace zebra {
namespace {

// The validity of a column that has nulls, with each bit `times` over.
Buffer validity_of(const Column& column, size_t times = 1) {
  Buffer bits = make_bits(column.length * times, column.null_count != column.length);
  if (column.null_count == column.length) return bits;
  if (times == 1) {
    and_bits(bits.data(), column.validity.data(), column.length);
    return bits;
  }
  for_each_bit(column.validity.data(), column.length, false,
               [&](size_t row) { fill_bits(bits.data(), row * times, times, false); });
  return bits;
}

// Makes null what lies under a null of `parent`.
void inherit_nulls(const Column& parent, size_t times, Column& child) {
  if (parent.null_count == 0 || child.null_count == child.length) return;
  Buffer bits = validity_of(parent, times);
  if (child.null_count != 0) and_bits(bits.data(), child.validity.data(), child.length);
  child.null_count = child.length - count_bits(bits.data(), child.length);
  child.validity = std::move(bits);
}

void empty_null_lists(const Type& type, Column& lists) {
  if (lists.null_count == 0) return;
  size_t hidden = 0;
  for_each_bit(validity_of(lists).data(), lists.length, false,
               [&](size_t row) { hidden += lists.first_item(row + 1) - lists.first_item(row); });
  if (hidden == 0) return;
  std::vector<RowRef> kept;
  auto* offsets = lists.offsets.as<uint32_t>();
  for (uint32_t row = 0, item = 0; row < lists.length; ++row) {
    if (lists.is_null(row)) item = offsets[row + 1];
    for (; item < offsets[row + 1]; ++item) kept.push_back({0, item});
    offsets[row + 1] = static_cast<uint32_t>(kept.size());
  }
  const Column* items = lists.children.data();
  lists.children[0] = pick_column(type.children[0].type, {&items, 1}, kept);
}

Column ends_of(Column& lists) {
  Column ends = {.length = lists.length, .values = std::move(lists.offsets)};
  ends.values.resize((lists.length + 1) * sizeof(uint32_t));
  std::memmove(ends.values.data(), ends.values.as<uint32_t>() + 1, lists.length * sizeof(uint32_t));
  ends.values.resize(lists.length * sizeof(uint32_t));
  return ends;
}

Column presence_of(const Column& column) {
  Column presence = {.length = column.length, .values = zeroed_buffer(column.length)};
  inherit_nulls(column, 1, presence);
  return presence;
}

}  // namespace

void shred(const StoredNode& node, Column column, std::span<Column> stored) {
  const Type& type = node.type();
  if (!type.is_nested()) {
    stored[*node.column] = std::move(column);
    return;
  }
  if (type.has_item_offsets()) empty_null_lists(type, column);
  if (!node.shares.empty()) {
    std::vector<Column> shares = split_into_shares(node, column);
    for (size_t i = 0; i < shares.size(); ++i) {
      inherit_nulls(column, 1, shares[i]);
      shred(node.shares[i], std::move(shares[i]), stored);
    }
    return;
  }
  for (const uint32_t copy : node.presence) stored[copy] = presence_of(column);
  if (type.has_item_offsets()) stored[*node.column] = ends_of(column);
  for (size_t i = 0; i < node.children.size(); ++i) {
    Column& child = column.children[i];
    if (type.id == TypeId::Record) inherit_nulls(column, 1, child);
    if (type.id == TypeId::FixedList) inherit_nulls(column, static_cast<size_t>(type.size), child);
    shred(node.children[i], std::move(child), stored);
  }
}

}  // namespace zebra
