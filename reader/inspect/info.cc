#include "reader/inspect/info.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "reader/inspect/column_figures.h"
#include "reader/inspect/losses.h"

namespace zebra {
namespace {

std::string describe(const Piece& piece, const Schema& schema) {
  std::vector<std::string_view> names;
  const std::vector<Field>* fields = &schema.fields;
  for (const uint32_t position : piece.path) {
    names.push_back((*fields)[position].name);
    fields = &(*fields)[position].type.children;
  }
  const std::string path = fmt::to_string(fmt::join(names, "."));
  return piece.keys.empty() ? path : fmt::format("{}#{{{}}}", path, fmt::join(piece.keys, "|"));
}

class Describer {
 public:
  explicit Describer(const OpenUnion& source) : schema_(source.schema()) {
    for (const Field& field : schema_.fields) {
      positions_.emplace(field.name, columns_.size());
      columns_.emplace_back(field.type);
    }
    for (const GroupDefinition& group : source.groups()) {
      GroupInfo& described =
          info_.groups.emplace_back(GroupInfo{.name = group.name,
                                              .codec = std::string(codec_name(group.codec)),
                                              .columns = group.columns,
                                              .versions = group.versions,
                                              .dropped = true});
      for (const Piece& piece : group.pieces) described.pieces.push_back(describe(piece, schema_));
    }
  }

  void add(const OpenTable& table) {
    std::vector<ColumnFigures*> columns;
    std::vector<bool> present(columns_.size());
    for (const Field& field : table.layout->schema().fields) {
      columns.push_back(&columns_[positions_.at(field.name)]);
      present[positions_.at(field.name)] = true;
    }
    for (size_t i = 0; i < columns_.size(); ++i) {
      if (!present[i]) columns_[i].add_nulls(table.manifest.num_rows());
    }
    std::vector<uint64_t> group_bytes(table.layout->groups().size());
    for (size_t index = 0; index < table.manifest.num_parts(); ++index) {
      const PartSource source = table.manifest.part(index);
      PartInfo& part =
          info_.parts.emplace_back(PartInfo{table.manifest.part_name(index), source.num_rows});
      for (size_t group = 0; group < group_bytes.size(); ++group) {
        const uint64_t bytes = table.layout->is_dropped(group) ? 0 : source.files[group].size;
        group_bytes[group] += bytes;
        part.bytes += bytes;
      }
      info_.bytes += part.bytes;
      add_stripes(std::make_shared<const OpenPart>(table.layout, source), columns);
    }
    add_groups(table, group_bytes);
  }

  TableInfo finish() && {
    for (const ColumnFigures& column : columns_) info_.columns.push_back(column.finish());
    return std::move(info_);
  }

 private:
  static void add_stripes(const std::shared_ptr<const OpenPart>& part,
                          const std::vector<ColumnFigures*>& columns) {
    const PartLayout& layout = part->layout();
    size_t live = 0;
    while (layout.is_dropped(live)) ++live;
    uint64_t first_row = 0;
    size_t index = 0;
    for (const uint32_t rows : part->file_of(layout.groups()[live][0]).stripe_rows()) {
      const OpenStripe stripe(part, index++, std::exchange(first_row, first_row + rows));
      for (size_t i = 0; i < columns.size(); ++i) columns[i]->add(layout.node(i), stripe, rows);
      // The key index and the Bloom filter count for their sort column.
      for (size_t column = 0; column < layout.num_columns(); ++column) {
        const StoredColumn& stored = layout.column(column);
        if (stored.role >= ColumnRole::KeySamples)
          columns[stored.top]->add_overhead(stripe.chunk(column));
      }
    }
  }

  void add_groups(const OpenTable& table, const std::vector<uint64_t>& bytes) {
    for (size_t i = 0; i < bytes.size(); ++i) {
      const auto group = std::ranges::find(info_.groups, table.manifest.definition().groups[i].name,
                                           &GroupInfo::name);
      if (group == info_.groups.end()) continue;  // Earlier tables place all of its columns.
      group->bytes += bytes[i];
      group->dropped &= table.layout->is_dropped(i);
    }
  }

  const Schema& schema_;
  std::unordered_map<std::string_view, size_t> positions_;
  std::vector<ColumnFigures> columns_;
  TableInfo info_;
};

}  // namespace

TableInfo describe_tables(const OpenUnion& source) {
  Describer describer(source);
  for (const auto& table : source.tables) describer.add(*table);
  TableInfo info = std::move(describer).finish();
  info.losses = recorded_losses(source);
  return info;
}

}  // namespace zebra
