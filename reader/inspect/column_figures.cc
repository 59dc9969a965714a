#include "reader/inspect/column_figures.h"

#include <algorithm>

#include "format/column/stored_form.h"
#include "format/column/text_column.h"
#include "format/encoding/rank.h"
#include "zebra/text.h"

namespace zebra {
namespace {

void add_encoding(const std::string& encoding, ColumnInfo& info) {
  if (std::ranges::count(info.encodings, encoding) == 0) info.encodings.push_back(encoding);
}

}  // namespace

ColumnFigures::ColumnFigures(const Type& type) : type_(type) {
  children_.reserve(type.children.size());
  for (const Field& child : type.children) children_.emplace_back(child.type);
}

void ColumnFigures::add(const StoredNode& node, const OpenStripe& stripe, uint64_t rows) {
  if (node.is_absent) return add_nulls(rows);
  if (const auto nulls = node.column_of_nulls()) {
    info_.null_count += stripe.chunk(*nulls).entry().null_count;
  }
  if (node.shares.empty()) return add_contents(node, stripe, rows);
  for (const StoredNode& share : node.shares) add_contents(share, stripe, rows);
}

void ColumnFigures::add_contents(const StoredNode& node, const OpenStripe& stripe, uint64_t rows) {
  for (const uint32_t copy : node.presence) add_overhead(stripe.chunk(copy));
  if (node.column) add_overhead(stripe.chunk(*node.column));
  if (!type_.is_nested()) add_values(stripe.chunk(*node.column));
  for (size_t i = 0; i < node.children.size(); ++i)
    children_[i].add(node.children[i], stripe, rows);
}

void ColumnFigures::add_nulls(uint64_t rows) {
  info_.null_count += rows;
  if (type_.id != TypeId::Record) return;
  for (ColumnFigures& field : children_) field.add_nulls(rows);
}

void ColumnFigures::add_overhead(const OpenChunk& chunk) {
  if (chunk.all_null()) return;
  info_.bytes += chunk.entry().pages_size + chunk.entry().head_size + kChecksumBytes;
}

void ColumnFigures::add_values(const OpenChunk& chunk) {
  if (chunk.all_null()) return;
  const ChunkHead& head = chunk.head();
  add_encoding(head.describe(), info_);
  if (!is_text(type_)) {
    bounds_ = merge_bounds(bounds_, chunk.entry().bounds);
    return;
  }
  Bounds bounds;
  for (size_t page = 0; page < head.pages.size(); ++page) {
    const Statistics known = head.statistics(page);
    if (known.null_count != known.rows) bounds = merge_bounds(bounds, known.bounds);
  }
  const auto end_at = [&](int64_t bound) {
    TextEnd end{least_text(head.prefix, bound)};
    end.is_cut = end.start.size() == head.prefix.size() + sizeof bound;
    return end;
  };
  if (!least_ || end_at(bounds.min) < least_) least_ = end_at(bounds.min);
  greatest_ = std::max(greatest_, std::optional(end_at(bounds.max)));
}

std::optional<std::string> ColumnFigures::show(int64_t bound) const {
  const Ranking ranking(stored_type(type_));
  if (ranking.width > sizeof bound && (bound == INT64_MIN || bound == INT64_MAX)) return {};
  Column value{.length = 1};
  value.values.push(Int128{ranking.convert(bound)});  // Any narrower type finds its bytes first.
  return format_value(type_, value, 0);
}

std::string ColumnFigures::show(const TextEnd& end) const {
  const bool is_string = type_.id == TypeId::String;
  Column value = empty_column({});
  append_text(value, is_string ? end.start.substr(0, valid_utf8_prefix(end.start)) : end.start);
  const bool is_whole = !end.is_cut || end.start.size() == type_.width();
  return format_value({is_string ? TypeId::String : TypeId::Bytes}, value, 0) +
         (is_whole ? "" : "…");
}

ColumnInfo ColumnFigures::finish() const {
  ColumnInfo info = info_;
  if (least_ && greatest_) {
    info.min = show(*least_);
    info.max = show(*greatest_);
  } else if (bounds_.min <= bounds_.max) {
    info.min = show(bounds_.min);
    info.max = show(bounds_.max);
  }
  for (const ColumnFigures& figures : children_) {
    const ColumnInfo& child = info.children.emplace_back(figures.finish());
    info.bytes += child.bytes;
    for (const std::string& encoding : child.encodings) add_encoding(encoding, info);
  }
  return info;
}

}  // namespace zebra
