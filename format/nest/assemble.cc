#include "format/nest/assemble.h"

#include "format/column/rows.h"
#include "format/column/stored_form.h"
#include "format/encoding/page_size.h"
#include "format/nest/items.h"
#include "format/nest/map_shares.h"

namespace zebra {
namespace {

class Assembler {
 public:
  Assembler(StoredSource& source, size_t first, const Selection& wanted)
      : source_(source), first_(first), wanted_(wanted) {}

  Column read(const StoredNode& node) const {
    if (node.is_absent || wanted_.count == 0) return null_column(node.type(), wanted_.count);
    if (!node.type().is_nested()) return scalars(node);
    Column column = node.type().id == TypeId::Record      ? records(node)
                    : node.type().id == TypeId::FixedList ? fixed_lists(node)
                    : node.column                         ? lists(node)
                                                          : split_maps(node);
    if (node.presence.empty() || !source_.may_have_nulls(node.presence[0])) return column;
    Column presence = source_.read(node.presence[0], first_, wanted_);
    column.null_count = presence.null_count;
    column.validity = presence.null_count == wanted_.count ? make_bits(wanted_.count, false)
                                                           : std::move(presence.validity);
    return column;
  }

 private:
  Column scalars(const StoredNode& node) const {
    Column values = source_.read(*node.column, first_, wanted_);
    if (values.null_count == values.length) return null_column(node.type(), values.length);
    try {
      from_stored_form(node.type(), values);
    } catch (const Malformed& cause) {
      source_.fail(*node.column, cause.what());
    }
    return values;
  }

  // A NOT NULL field is stored as null under a null parent, where Arrow wants it to have a value.
  Column child(const StoredNode& node) const {
    Column column = read(node);
    if (!node.field->nullable && !node.is_absent && node.type().id != TypeId::Null) {
      column.null_count = 0;
    }
    return column;
  }

  Column items(const StoredNode& list, Window& window) const {
    source_.expect(list.children[0], window.first());
    return Assembler(source_, window.first(), window.select()).child(list.children[0]);
  }

  Column records(const StoredNode& node) const {
    Column column = {.length = wanted_.count};
    column.children.reserve(node.children.size());
    for (const StoredNode& field : node.children) column.children.push_back(child(field));
    return column;
  }

  Column fixed_lists(const StoredNode& node) const {
    const auto size = static_cast<size_t>(node.type().size);
    RowRanges runs;
    for_each_run(wanted_, [&](size_t begin, size_t end) {
      if (size != 0) runs.push_back({(first_ + begin) * size, (first_ + end) * size});
    });
    if (!runs.empty() && runs.back().end > kMaxRowItems) {
      std::vector<size_t> columns;
      node.list_columns(columns);
      source_.fail(columns[0], "it has more items than a stripe can");
    }
    Window window(runs, source_);
    Column column = {.length = wanted_.count};
    column.children.push_back(items(node, window));
    return column;
  }

  Column lists(const StoredNode& node) const {
    Items found(source_, *node.column, first_, wanted_);
    Window& window = found.window();
    const auto keep = [&](const ColumnTest& test) {
      if (!any_bit(window.mask(), window.length())) return;
      source_.filter(test, window.first(), window.length(), window.mask());
    };
    if (node.key_test) {
      keep(*node.key_test);
      if (const auto nulls = node.map_values().column_of_nulls()) keep({*nulls, IsNull{true}});
    }
    Column column = {.length = wanted_.count, .offsets = found.take_offsets()};
    column.children.push_back(items(node, window));
    return column;
  }

  Column split_maps(const StoredNode& node) const {
    std::vector<Column> shares;
    for (const StoredNode& share : node.shares) {
      if (!share.is_absent) shares.push_back(lists(share));
    }
    return join_shares(node.type(), wanted_.count, std::move(shares));
  }

  StoredSource& source_;
  size_t first_;
  Selection wanted_;
};

}  // namespace

Column assemble(const StoredNode& node, StoredSource& source, size_t first,
                const Selection& wanted) {
  return Assembler(source, first, wanted).read(node);
}

}  // namespace zebra
