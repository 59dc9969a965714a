#include "zebra/info.h"

#include <algorithm>

#include "format/scan/open_stripe.h"
#include "reader/open_table.h"

namespace zebra {
namespace {

void add_chunk(const OpenChunk& chunk, ColumnInfo& info) {
  info.null_count += chunk.entry().null_count;
  if (chunk.all_null()) return;
  info.bytes += chunk.entry().pages_size + chunk.entry().head_size + kChecksumBytes;
  const std::string encoding = chunk.head().describe();
  if (std::ranges::count(info.encodings, encoding) == 0) info.encodings.push_back(encoding);
}

}  // namespace

TableInfo describe_table(const OpenTable& table) {
  TableInfo info;
  info.columns.resize(table.layout->schema().fields.size());
  for (const GroupDefinition& group : table.manifest.definition().groups) {
    info.groups.push_back({group.name, std::string(codec_name(group.codec)), group.columns});
  }
  for (size_t index = 0; index < table.manifest.num_parts(); ++index) {
    const PartSource source = table.manifest.part(index);
    PartInfo& part_info =
        info.parts.emplace_back(PartInfo{table.manifest.part_name(index), source.num_rows});
    for (size_t group = 0; group < source.files.size(); ++group) {
      info.groups[group].bytes += source.files[group].size;
      part_info.bytes += source.files[group].size;
    }
    info.bytes += part_info.bytes;
    const OpenPart part(table.layout, source);
    for (size_t column = 0; column < table.layout->num_columns(); ++column) {
      const StoredColumn& stored = table.layout->column(column);
      if (table.layout->is_dropped(stored.group)) continue;
      uint64_t first_row = 0;
      for (size_t stripe = 0; first_row < source.num_rows; ++stripe) {
        add_chunk(OpenChunk(part, stripe, first_row, column), info.columns[stored.top]);
        first_row += part.file_of(column).stripe_rows()[stripe];
      }
    }
  }
  return info;
}

}  // namespace zebra
