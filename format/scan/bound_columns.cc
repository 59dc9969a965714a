#include "format/scan/bound_columns.h"

#include "format/schema/column_names.h"

namespace zebra {
namespace {

// Walks down a path of record fields. Null if the record is absent.
const StoredNode* descend(const StoredNode& column, std::span<const std::string> fields,
                          FieldFinder& finder) {
  const StoredNode* node = &column;
  for (const std::string& name : fields) {
    const std::optional<size_t> position = finder.find(node->type().children, name);
    if (node->is_absent || !position) return nullptr;
    node = &node->children[*position];
  }
  return node;
}

}  // namespace

std::vector<StoredNode> bind_columns(std::span<const Selector> selectors,
                                     const PartLayout& layout) {
  FieldFinder finder;
  std::vector<StoredNode> nodes;
  nodes.reserve(selectors.size());
  StoredNode column;
  for (const Selector& selector : selectors) {
    const std::vector<Field>& fields = layout.schema().fields;
    const std::optional<size_t> position =
        selector.path.empty() ? std::nullopt : finder.find(fields, selector.path[0]);
    if (position && column.field != &fields[*position]) column = layout.node(*position);
    const StoredNode* node =
        position ? descend(column, std::span(selector.path).subspan(1), finder) : nullptr;
    nodes.push_back(node != nullptr ? *node : StoredNode::absent(selector.field));
    if (selector.keys) nodes.back().keep_keys(*selector.keys);
  }
  return nodes;
}

}  // namespace zebra
