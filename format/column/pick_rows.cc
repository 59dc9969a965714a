#include "format/column/pick_rows.h"

#include <algorithm>
#include <vector>

#include "format/base/bits.h"
#include "format/column/rows.h"
#include "format/column/text_column.h"
#include "zebra/error.h"

namespace zebra {
namespace {

using Picks = std::span<const RowRef>;
using Sources = std::span<const Column* const>;

void prefetch(const Buffer& buffer, size_t begin, size_t end) {
  for (size_t at = begin - begin % kCacheLine; at < end; at += kCacheLine) {
    __builtin_prefetch(buffer.data() + at, 0, 2);
    asm volatile("");  // Or the compiler drops a loop that has no effect.
  }
}

template <typename Bit>
Buffer pick_bits(Sources sources, Picks picks, Bit bit) {
  Buffer bits(bitmap_bytes(picks.size()));
  for (size_t first = 0; first < picks.size(); first += 64) {
    uint64_t word = 0;
    for (size_t i = 0; i < std::min<size_t>(64, picks.size() - first); ++i) {
      word |= uint64_t{bit(*sources[picks[first + i].batch], picks[first + i].row)} << i;
    }
    store(bits.data() + first / 8, word);
  }
  return bits;
}

// `Width` is a constant for the common widths, so that each copy is one move.
template <typename Width>
void pick_fixed(Sources sources, Picks picks, Width width, Column& out) {
  std::vector<const uint8_t*> values;
  for (const Column* source : sources) values.push_back(source->values.data());
  const uint8_t* const* from = values.data();
  uint8_t* to = out.values.extend(picks.size() * width);
  for (const RowRef pick : picks) {
    std::memcpy(to, from[pick.batch] + size_t{pick.row} * width, width);
    to += width;
  }
}

template <size_t... kWidths>
void pick_any_fixed(Sources sources, Picks picks, size_t width, Column& out) {
  const bool done =
      ((width == kWidths &&
        (pick_fixed(sources, picks, std::integral_constant<size_t, kWidths>(), out), true)) ||
       ...);
  if (!done) pick_fixed(sources, picks, width, out);
}

template <size_t kBlock>
void copy_short_texts(const uint8_t* const* starts, const uint32_t* offsets, size_t count,
                      uint8_t* to) {
  for (size_t i = 0; i < count; ++i) std::memcpy(to + offsets[i], starts[i], kBlock);
}

void pick_texts(Sources sources, Picks picks, Column& out) {
  Buffer start_buffer(picks.size() * sizeof(uint8_t*));
  auto* starts = start_buffer.as<const uint8_t*>();
  out.offsets.resize((picks.size() + 1) * sizeof(uint32_t));
  auto* offsets = out.offsets.as<uint32_t>();
  size_t total = offsets[0] = 0;
  uint32_t longest = 0;
  for (size_t i = 0; i < picks.size(); ++i) {
    const Column& source = *sources[picks[i].batch];
    const uint32_t* at = source.offsets.as<uint32_t>() + picks[i].row;
    const uint32_t length = at[1] - at[0];
    starts[i] = source.values.data() + at[0];
    longest = std::max(longest, length);
    total += length;
    offsets[i + 1] = static_cast<uint32_t>(total);
  }
  if (total > kMaxColumnText) {
    throw InvalidArgument("neighbouring rows hold more than 2 GiB of text in one column");
  }
  uint8_t* to = out.values.extend(total);
  if (total == 0) return;
  // A short text is copied as a whole block, whose excess the next overwrites. An empty one may
  // come from a column that has no buffer to read past.
  if (std::ranges::all_of(sources, [](const Column* c) { return c->values.data() != nullptr; })) {
    if (longest <= 16) return copy_short_texts<16>(starts, offsets, picks.size(), to);
    if (longest <= 32) return copy_short_texts<32>(starts, offsets, picks.size(), to);
    if (longest <= 64) return copy_short_texts<64>(starts, offsets, picks.size(), to);
  }
  for (size_t i = 0; i < picks.size(); ++i) {
    std::copy_n(starts[i], offsets[i + 1] - offsets[i], to + offsets[i]);
  }
}

bool has_nulls(Sources sources) {
  return std::ranges::any_of(sources, [](const Column* c) { return c->null_count != 0; });
}

std::vector<const Column*> children_of(Sources sources, size_t child) {
  std::vector<const Column*> children;
  children.reserve(sources.size());
  for (const Column* source : sources) children.push_back(&source->children[child]);
  return children;
}

// The RowRefs of the items of the picked lists. Writes the offsets that those lists will have.
Buffer pick_items(const Type& type, Sources sources, Picks picks, Buffer& offsets) {
  constexpr uint32_t kAtOnce = 8;  // Most lists take one step, whose excess the next overwrites.
  Buffer items(0);
  offsets.resize((picks.size() + 1) * sizeof(uint32_t));
  auto* ends = offsets.as<uint32_t>();
  *ends++ = 0;
  size_t total = 0;
  for (const RowRef pick : picks) {
    const size_t first = first_child_row(type, *sources[pick.batch], pick.row);
    const size_t count = first_child_row(type, *sources[pick.batch], pick.row + 1) - first;
    total += count;
    if (total > kMaxColumnText) {
      throw InvalidArgument("neighbouring rows hold more than 2^31 items in one column");
    }
    *ends++ = static_cast<uint32_t>(total);
    auto* to = reinterpret_cast<RowRef*>(items.extend(count * sizeof(RowRef)));
    for (size_t done = 0; done < count; done += kAtOnce) {
#pragma GCC unroll 8
      for (size_t i = 0; i < kAtOnce; ++i) {
        to[done + i] = {pick.batch, static_cast<uint32_t>(first + done + i)};
      }
    }
  }
  return items;
}

void pick_lists(const Type& type, Sources sources, Picks picks, Column& out) {
  const Type& item = type.children[0].type;
  const std::vector<const Column*> items = children_of(sources, 0);
  const auto size = static_cast<size_t>(type.size);
  if (size * item.width() != 0 && !has_nulls(items)) {  // Each list is as one wide value.
    out.children.push_back({.length = picks.size() * size});
    return pick_any_fixed<1, 2, 4, 8, 16>(items, picks, size * item.width(), out.children[0]);
  }
  const Buffer refs = pick_items(type, sources, picks, out.offsets);
  if (!type.has_item_offsets()) out.offsets = {};
  out.children.push_back(
      pick_column(item, items, {refs.as<RowRef>(), refs.size() / sizeof(RowRef)}));
}

}  // namespace

Column pick_column(const Type& type, Batches batches, size_t column, Picks picks) {
  std::vector<const Column*> sources;
  sources.reserve(batches.size());
  for (const Batch* batch : batches) sources.push_back(&batch->columns[column]);
  return pick_column(type, sources, picks);
}

Column pick_column(const Type& type, Sources sources, Picks picks) {
  if (type.id == TypeId::Null) return {.length = picks.size(), .null_count = picks.size()};
  Column out{.length = picks.size()};
  if (has_nulls(sources)) {
    out.validity =
        pick_bits(sources, picks, [](const Column& c, size_t i) { return !c.is_null(i); });
    out.null_count = out.length - count_bits(out.validity.data(), out.length);
  }
  if (type.id == TypeId::Bool) {
    out.values =
        pick_bits(sources, picks, [](const Column& c, size_t i) { return c.bool_value(i); });
  } else if (type.has_text_offsets()) {
    pick_texts(sources, picks, out);
  } else if (type.id == TypeId::Record) {
    for (size_t i = 0; i < type.children.size(); ++i) {
      out.children.push_back(pick_column(type.children[i].type, children_of(sources, i), picks));
    }
  } else if (type.is_nested()) {
    pick_lists(type, sources, picks, out);
  } else {
    pick_any_fixed<1, 2, 4, 8, 16>(sources, picks, type.width(), out);
  }
  return out;
}

Batch pick_rows(const Schema& schema, Batches batches, Picks picks) {
  Batch out{.num_rows = picks.size()};
  out.columns.reserve(schema.fields.size());
  std::vector<std::pair<uint32_t, uint32_t>> ranges(batches.size(), {UINT32_MAX, 0});
  for (const RowRef pick : picks) {
    auto& [first, end] = ranges[pick.batch];
    first = std::min(first, pick.row);
    end = std::max(end, pick.row + 1);
  }
  for (size_t column = 0; column < schema.fields.size(); ++column) {
    const Type& type = schema.fields[column].type;
    for (size_t i = 0; i < batches.size(); ++i) {
      prefetch_rows(type, batches[i]->columns[column], ranges[i].first, ranges[i].second);
    }
    out.columns.push_back(pick_column(type, batches, column, picks));
  }
  return out;
}

void prefetch_rows(const Type& type, const Column& column, size_t first, size_t end) {
  if (first >= end) return;
  for (size_t i = 0; i < type.children.size(); ++i) {
    prefetch_rows(type.children[i].type, column.children[i], first_child_row(type, column, first),
                  first_child_row(type, column, end));
  }
  if (!type.has_text_offsets())
    return prefetch(column.values, first * type.width(), end * type.width());
  prefetch(column.offsets, first * sizeof(int32_t), (end + 1) * sizeof(int32_t));
  prefetch(column.values, column.offsets.as<uint32_t>()[first], column.offsets.as<uint32_t>()[end]);
}

size_t batch_bytes(const Batch& batch) {
  size_t bytes = 0;
  for (const Column& column : batch.columns) bytes += column_bytes(column);
  return bytes;
}

}  // namespace zebra
