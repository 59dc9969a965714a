#include "reader/inspect/check_nesting.h"

#include <fmt/core.h>

#include <unordered_map>

#include "format/base/bits.h"
#include "format/encoding/page_size.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// Whether each bit that is set in `some` is set in `all`.
bool includes(const Buffer& all, const Buffer& some, size_t count) {
  Buffer surplus = make_bits(count, true);
  and_bits(surplus.data(), some.data(), count);
  and_not_bits(surplus.data(), all.data(), count);
  return !any_bit(surplus.data(), count);
}

void list_every_column(const StoredNode& node, std::vector<size_t>& columns) {
  if (node.shares.empty())
    columns.insert(columns.end(), node.presence.begin(), node.presence.end());
  if (node.column) columns.push_back(*node.column);
  for (const StoredNode& share : node.shares) list_every_column(share, columns);
  for (const StoredNode& child : node.children) list_every_column(child, columns);
}

class Nesting {
 public:
  Nesting(const StripeAt& at, Verification& found) : at_(at), found_(found) {}

  void run(const StoredNode& node) {
    std::vector<size_t> columns;
    list_every_column(node, columns);
    bool sound = true;
    for (const size_t column : columns) sound &= check_chunk(at_, column, found_, &shapes_[column]);
    if (!sound) {
      found_.skipped.push_back(
          fmt::format("how the nested column {} fits together in rows {} to {} of part {}, as not "
                      "all of it can be read",
                      quoted_for_message(node.field->name), at_.rows.begin, at_.rows.end - 1,
                      quoted_for_message(at_.part)));
      return;
    }
    passes(
        found_, [&] { return at_.place(culprit_); },
        [&] { check(node, at_.rows.size(), make_bits(at_.rows.size(), true)); });
  }

 private:
  void expect(bool sound, size_t column, std::string_view problem) {
    if (sound) return;
    culprit_ = column;
    at_.stripe.chunk(column).fail(problem);
  }

  const ChunkShape& shape(size_t column, size_t length) {
    const ChunkShape& known = shapes_.at(column);
    expect(known.length == length, column, "it has not as many values as its lists have items");
    return known;
  }

  // Returns where the field is not null, given where its parent is not.
  const Buffer& check_nulls(const StoredNode& node, size_t length, const Buffer& parent) {
    const std::optional<size_t> nulls = node.column_of_nulls();
    if (!nulls) return parent;  // NOLINT(bugprone-return-const-ref-from-parameter): it is kept.
    const Buffer& valid = shape(*nulls, length).valid;
    expect(includes(parent, valid, length), *nulls, "it has a value where its parent is null");
    expect(
        node.field->nullable || node.type().id == TypeId::Null || includes(valid, parent, length),
        *nulls, "it is NOT NULL, but has a null where its parent has none");
    const auto check_copies = [&](const StoredNode& holder) {
      for (const uint32_t copy : holder.presence) {
        const Buffer& other = shape(copy, length).valid;
        expect(includes(valid, other, length) && includes(other, valid, length), copy,
               "its nulls are not those that another group has for it");
      }
    };
    check_copies(node);
    std::ranges::for_each(node.shares, check_copies);
    return valid;
  }

  void check_items(const StoredNode& list, size_t length, const Buffer& valid) {
    const auto* ends = shape(*list.column, length).ends.as<uint32_t>();
    uint32_t items = 0;
    bool ascend = true;
    for (size_t i = 0; i < length; ++i) ascend &= std::exchange(items, ends[i]) <= ends[i];
    expect(ascend && items <= kMaxRowItems, *list.column,
           "the ends of its lists do not ascend within their limit");
    for_each_bit(valid.data(), length, false, [&](size_t i) {
      expect(ends[i] == (i == 0 ? 0 : ends[i - 1]), *list.column, "a null list has items");
    });
    check(list.children[0], items, make_bits(items, true));
  }

  void check_fixed_items(const StoredNode& list, size_t length, const Buffer& valid) {
    const auto size = static_cast<size_t>(list.type().size);
    std::vector<size_t> columns;
    list_every_column(list, columns);
    expect(length * size <= kMaxRowItems, columns[0], "it has more items than a stripe can");
    Buffer items = make_bits(length * size, true);
    for_each_bit(valid.data(), length, false,
                 [&](size_t i) { fill_bits(items.data(), i * size, size, false); });
    check(list.children[0], length * size, items);
  }

  void check(const StoredNode& node, size_t length, const Buffer& parent) {
    if (node.is_absent) return;
    const Buffer& valid = check_nulls(node, length, parent);
    if (node.type().id == TypeId::Record) {
      for (const StoredNode& field : node.children) check(field, length, valid);
    } else if (node.type().id == TypeId::FixedList) {
      check_fixed_items(node, length, valid);
    } else if (node.type().has_item_offsets()) {
      if (node.shares.empty()) check_items(node, length, valid);
      for (const StoredNode& share : node.shares) {
        if (!share.is_absent) check_items(share, length, valid);
      }
    }
  }

  const StripeAt& at_;
  Verification& found_;
  std::unordered_map<size_t, ChunkShape> shapes_;
  size_t culprit_ = 0;
};

}  // namespace

void check_nested_column(const StripeAt& at, const StoredNode& node, Verification& found) {
  Nesting(at, found).run(node);
}

}  // namespace zebra
