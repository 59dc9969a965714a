#include "reader/merge/stretches.h"

#include <algorithm>

#include "format/base/bits.h"
#include "format/column/text_column.h"

namespace zebra {
namespace {

constexpr size_t kLeastMeanLength = 24;

// Short stretches are given up on as soon as there are so many more than their rows allow.
constexpr size_t kPatience = 64;

}  // namespace

Stretches::Stretches(std::span<const RowRef> picks) : picks_(picks) {
  for (size_t begin = 0, end = 0; begin < picks.size(); begin = end) {
    const RowRef first = picks[begin];
    while (end < picks.size() && picks[end].batch == first.batch &&
           picks[end].row == first.row + (end - begin))
      ++end;
    stretches_.push_back({first, static_cast<uint32_t>(end - begin)});
    if (stretches_.size() > end / kLeastMeanLength + kPatience) {
      stretches_.clear();
      return;
    }
  }
}

Batch Stretches::pick(const Schema& schema, Batches batches) const {
  if (stretches_.empty()) return pick_rows(schema, batches, picks_);
  Batch out{.num_rows = picks_.size()};
  std::vector<const Column*> sources(batches.size());
  for (size_t column = 0; column < schema.fields.size(); ++column) {
    for (size_t i = 0; i < sources.size(); ++i) sources[i] = &batches[i]->columns[column];
    out.columns.push_back(pick(schema.fields[column].type, sources));
  }
  return out;
}

Column Stretches::pick(const Type& type, std::span<const Column* const> sources) const {
  Column out{.length = picks_.size()};
  if (const size_t width = type.width(); !stretches_.empty() && width != 0) {
    out.values.reserve(out.length * width);
    for (const auto [first, count] : stretches_) {
      out.values.append(sources[first.batch]->values.data() + first.row * width, count * width);
    }
  } else if (stretches_.empty() || !type.has_text_offsets() || !copy_texts(sources, out)) {
    return pick_column(type, sources, picks_);
  }
  copy_validity(sources, out);
  return out;
}

// Returns false if they are more than a column holds.
bool Stretches::copy_texts(std::span<const Column* const> sources, Column& out) const {
  size_t total = 0;
  for (const auto [first, count] : stretches_)
    total += text_bytes(*sources[first.batch], first.row, count);
  if (total > kMaxColumnText) return false;
  out.values.reserve(total);
  out.offsets.resize((out.length + 1) * sizeof(uint32_t));
  auto* ends = out.offsets.as<uint32_t>();
  *ends++ = 0;
  for (const auto [first, count] : stretches_) {
    const Column& source = *sources[first.batch];
    const uint32_t* starts = text_offsets(source) + first.row;
    const uint32_t shift = static_cast<uint32_t>(out.values.size()) - starts[0];
    ends = std::transform(starts + 1, starts + 1 + count, ends,
                          [shift](uint32_t end) { return end + shift; });
    out.values.append(source.values.data() + starts[0], starts[count] - starts[0]);
  }
  return true;
}

void Stretches::copy_validity(std::span<const Column* const> sources, Column& out) const {
  if (std::ranges::all_of(sources, [](const Column* source) { return source->null_count == 0; }))
    return;
  out.validity = make_bits(out.length, false);
  size_t done = 0;
  for (const auto [first, count] : stretches_) {
    const Column& source = *sources[first.batch];
    if (source.null_count == 0 || source.null_count == source.length) {
      fill_bits(out.validity.data(), done, count, source.null_count == 0);
    } else {
      copy_bits(source.validity.data(), first.row, out.validity.data(), done, count);
    }
    done += count;
  }
  out.null_count = out.length - count_bits(out.validity.data(), out.length);
}

}  // namespace zebra
