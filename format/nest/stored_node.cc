#include "format/nest/stored_node.h"

#include <algorithm>

namespace zebra {

const StoredNode* StoredNode::share_of(const std::string& key) const {
  const auto share = std::ranges::find_if(shares, [&](const StoredNode& each) {
    return each.keys.empty() || std::ranges::binary_search(each.keys, key);
  });
  const StoredNode& holder = share == shares.end() ? *this : *share;
  return holder.is_absent ? nullptr : &holder;
}

void StoredNode::keep_keys(const std::vector<TextRange>& wanted) {
  if (is_absent) return;
  const auto ranges_of = [](StoredNode& share) -> std::vector<TextRange>& {
    if (!share.key_test) share.key_test = {*share.map_keys().column, InTextRanges{}};
    return std::get<InTextRanges>(share.key_test->test).ranges;
  };
  if (shares.empty()) {
    ranges_of(*this) = wanted;
    return;
  }
  bool is_held = false;
  for (const TextRange& range : wanted) {
    for (StoredNode& share : shares) {
      // The last share has every key that no other has, so it has one of any range but such a key.
      const auto first = std::ranges::lower_bound(share.keys, range.low);
      const bool holds = share.keys.empty()
                             ? range.high != range.low + '\0' || share_of(range.low) == &share
                             : first != share.keys.end() && (!range.high || *first < *range.high);
      if (!holds || share.is_absent) continue;
      ranges_of(share).push_back(range);
      is_held = true;
    }
  }
  // If the wanted keys were all dropped, another share still tells which maps are null.
  if (!is_held) ranges_of(*std::ranges::find(shares, false, &StoredNode::is_absent));
  std::erase_if(shares, [](const StoredNode& share) { return !share.key_test; });
  presence = shares[0].presence;
}

void StoredNode::list_columns(std::vector<size_t>& columns) const {
  if (!presence.empty()) columns.push_back(presence[0]);
  if (column) columns.push_back(*column);
  for (const StoredNode& child : children) child.list_columns(columns);
  for (const StoredNode& share : shares) share.list_columns(columns);
}

}  // namespace zebra
