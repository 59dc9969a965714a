#include "format/scan/part_layout.h"

#include <algorithm>
#include <set>

#include "format/base/ordinal.h"

namespace zebra {
namespace {

// Names are only for messages, and deep ones must not multiply a schema's size.
constexpr size_t kLongestParentName = 200;

void add_groups(const Placement& record, std::set<uint32_t>& groups) {
  groups.insert(record.groups.begin(), record.groups.end());
  for (const auto& [field, inner] : record.records) add_groups(inner, groups);
  for (const auto& [field, keys] : record.keys) {
    for (const auto& [key, group] : keys) groups.insert(group);
  }
  groups.erase(Placement::kNowhere);
}

void make_absent_nullable(const StoredNode& node, Field& field) {
  if (node.is_absent) field.nullable = true;
  for (size_t i = 0; field.type.id == TypeId::Record && i < node.children.size(); ++i) {
    make_absent_nullable(node.children[i], field.type.children[i]);
  }
}

Placement in_one_group(size_t num_fields) {
  Placement placement(num_fields);
  std::ranges::fill(placement.groups, 0);
  return placement;
}

}  // namespace

// Numbers the stored columns of one column of the schema.
class PartLayout::Builder {
 public:
  Builder(PartLayout& layout, uint32_t top) : layout_(layout), top_(top) {}

  void build(const Placement& placement) {
    const Field& field = layout_.schema_.fields[top_];
    if (field.type.is_nested()) {
      layout_.nested_[top_] = placed({field, field.name, field.nullable, true}, placement, top_);
    } else {
      add(field, ColumnRole::Values, true, placement.groups[top_]);
    }
  }

  uint32_t add_for_keys(Field field, ColumnRole role, uint32_t group) {
    return add(layout_.inner_fields_.emplace_back(std::move(field)), role, false, group);
  }

 private:
  struct Site {
    Site child(size_t i) const {
      const Field& inner = field.type.children[i];
      const bool in_record = field.type.id == TypeId::Record;
      return {inner, name.substr(0, kLongestParentName) + (in_record ? "." + inner.name : "[]"),
              inner.nullable || (nullable && !field.type.has_item_offsets()), per_row && in_record};
    }

    const Field& field;
    std::string name;
    bool nullable;  // Itself, or through a parent.
    bool per_row;
  };

  // A field that may be split.
  StoredNode placed(const Site& site, const Placement& siblings, uint32_t position) {
    if (const auto record = siblings.records.find(position); record != siblings.records.end()) {
      return split_record(site, record->second);
    }
    const auto keys = siblings.keys.find(position);
    if (keys == siblings.keys.end()) return whole(site, siblings.groups[position]);
    return split_map(site, keys->second, siblings.groups[position]);
  }

  StoredNode whole(const Site& site, uint32_t group) {
    const Type& type = site.field.type;
    StoredNode node = {.field = &site.field};
    if (!type.is_nested()) {
      node.column = add_inner(site, type, ColumnRole::Values, group);
    } else if (site.nullable || type.children.empty()) {
      node.presence = {add_inner(site, {TypeId::UInt8}, ColumnRole::Presence, group)};
    }
    if (type.has_item_offsets()) {
      node.column = add_inner(site, {TypeId::UInt32}, ColumnRole::Ends, group);
    }
    for (size_t i = 0; i < type.children.size(); ++i) {
      node.children.push_back(whole(site.child(i), group));
    }
    return layout_.dropped_[group] ? StoredNode::absent(site.field) : std::move(node);
  }

  StoredNode split_record(const Site& site, const Placement& placement) {
    StoredNode node = {.field = &site.field};
    std::set<uint32_t> groups;
    if (site.nullable) add_groups(placement, groups);
    for (const uint32_t group : groups) {
      const uint32_t presence = add_inner(site, {TypeId::UInt8}, ColumnRole::Presence, group);
      if (!layout_.dropped_[group]) node.presence.push_back(presence);
    }
    for (uint32_t i = 0; i < placement.groups.size(); ++i) {
      node.children.push_back(placed(site.child(i), placement, i));
    }
    const bool is_gone = std::ranges::all_of(node.children, &StoredNode::is_absent);
    return is_gone ? StoredNode::absent(site.field) : std::move(node);
  }

  StoredNode split_map(const Site& site, const std::map<std::string, uint32_t>& placed_keys,
                       uint32_t group_of_others) {
    std::map<uint32_t, std::vector<std::string>> keys_by_group;
    for (const auto& [key, group] : placed_keys) {
      if (group != group_of_others) keys_by_group[group].push_back(key);
    }
    StoredNode node = {.field = &site.field};
    for (auto& [group, keys] : keys_by_group) {
      node.shares.emplace_back(whole(site, group)).keys = std::move(keys);
    }
    node.shares.push_back(whole(site, group_of_others));
    const auto live = std::ranges::find(node.shares, false, &StoredNode::is_absent);
    if (live == node.shares.end()) return StoredNode::absent(site.field);
    node.presence = live->presence;
    return node;
  }

  uint32_t add_inner(const Site& site, Type type, ColumnRole role, uint32_t group) {
    const bool nullable = site.nullable && role != ColumnRole::Ends;
    layout_.inner_fields_.push_back({site.name, std::move(type), nullable});
    return add(layout_.inner_fields_.back(), role, site.per_row, group);
  }

  uint32_t add(const Field& field, ColumnRole role, bool per_row, uint32_t group) {
    const auto number = static_cast<uint32_t>(layout_.columns_.size());
    const auto position = static_cast<uint32_t>(layout_.groups_[group].size());
    layout_.columns_.push_back({&field, top_, group, position, role, per_row});
    layout_.groups_[group].push_back(number);
    return number;
  }

  PartLayout& layout_;
  uint32_t top_;
};

PartLayout::PartLayout(Schema schema, const Placement& placement, std::vector<bool> dropped,
                       const std::optional<SortInfo>& sort)
    : schema_(std::move(schema)), dropped_(std::move(dropped)), groups_(dropped_.size()) {
  columns_.reserve(schema_.fields.size());
  first_columns_.reserve(schema_.fields.size());
  for (uint32_t top = 0; top < schema_.fields.size(); ++top) {
    first_columns_.push_back(static_cast<uint32_t>(columns_.size()));
    Builder(*this, top).build(placement);
  }
  if (sort) add_key_columns(*sort);
}

void PartLayout::add_key_columns(const SortInfo& sort) {
  KeyLayout& keys = keys_.emplace(KeyLayout{KeyOrder(schema_, sort)});
  const StoredColumn first = columns_[values_of(keys.order.terms()[0].column)];
  for (const KeyOrder::Term& term : keys.order.terms()) {
    const StoredColumn values = columns_[values_of(term.column)];
    const bool has_one_form =
        !is_text(term.field.type) || keys.order.byte_order() != ByteOrder::Unknown;
    if (keys.filtered_terms == keys.values.size() && values.group == first.group && has_one_form) {
      ++keys.filtered_terms;
    }
    keys.values.push_back(values_of(term.column));
    const Field samples = {term.field.name + " (key index)", term.field.type, term.field.nullable};
    keys.samples.push_back(
        Builder(*this, values.top).add_for_keys(samples, ColumnRole::KeySamples, values.group));
  }
  if (keys.filtered_terms == 0) return;
  const Field filter = {first.field->name + " (Bloom filter)", {TypeId::UInt32}, false};
  keys.filter = Builder(*this, first.top).add_for_keys(filter, ColumnRole::KeyFilter, first.group);
}

PartLayout::PartLayout(const Schema& schema)
    : PartLayout(schema, in_one_group(schema.fields.size()), {false}) {}

Schema PartLayout::readable_schema() const {
  Schema readable = schema_;
  for (size_t i = 0; i < readable.fields.size(); ++i) {
    make_absent_nullable(node(i), readable.fields[i]);
  }
  return readable;
}

StoredNode PartLayout::node(size_t position) const {
  const Field& field = schema_.fields[position];
  if (field.type.is_nested()) return nested_.at(position);
  const uint32_t values = first_columns_[position];
  if (dropped_[columns_[values].group]) return StoredNode::absent(field);
  return {.field = &field, .column = values};
}

}  // namespace zebra
