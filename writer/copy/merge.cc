#include "zebra/merge.h"

#include <fmt/core.h>

#include <algorithm>

#include "meta/syntax/storage_hint.h"
#include "reader/inspect/losses.h"
#include "writer/copy/copying.h"
#include "writer/insert/meta_block_writer.h"
#include "writer/one_shot.h"
#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

// A group's share of a column.
struct Holding {
  size_t group;
  Piece piece;  // Its path leaves out the column.
};

using Holdings = std::vector<Holding>;

std::vector<Holdings> holdings_by_column(const TableDefinition& definition) {
  std::vector<Holdings> holdings(definition.schema.fields.size());
  for (size_t i = 0; i < definition.groups.size(); ++i) {
    for (const size_t column : definition.groups[i].columns) holdings[column].push_back({i, {}});
    for (const auto& [path, keys] : definition.groups[i].pieces) {
      holdings[path[0]].push_back({i, {{path.begin() + 1, path.end()}, keys}});
    }
  }
  return holdings;
}

// Where a column is cut up in another way, any of its new groups might get any of its data.
void refuse_to_expose(const OpenTable& table, const TableDefinition& target,
                      const std::vector<Holdings>& new_holdings) {
  const TableDefinition& own = table.manifest.definition();
  const std::vector<Holdings> old_holdings = holdings_by_column(own);
  for (size_t column = 0; column < old_holdings.size(); ++column) {
    const std::string& name = own.schema.fields[column].name;
    for (const Holding& old : old_holdings[column]) {
      const GroupDefinition& group = own.groups[old.group];
      if (!group.access || table.manifest.dropped_groups()[old.group]) continue;
      const Holdings& heirs = new_holdings[target.schema.index_of(name)];
      const bool cut_alike = std::ranges::is_permutation(old_holdings[column], heirs, {},
                                                         &Holding::piece, &Holding::piece);
      for (const Holding& heir : heirs) {
        if (cut_alike && heir.piece != old.piece) continue;
        if (target.groups[heir.group].access == group.access) continue;
        throw InvalidArgument(fmt::format(
            "{} secures the column {} in its group {}, and the merged table would not secure it in "
            "the same way; give a storage hint that says who may read it",
            table.manifest.folder().shown(), quoted_for_message(name),
            quoted_for_message(group.name)));
      }
    }
  }
}

TableDefinition merged_definition(const OpenUnion& source, const std::optional<std::string>& hint) {
  const Schema& schema = source.schema();
  if (hint) return {schema, parse_storage_hint(*hint, schema), source.sort()};
  TableDefinition definition{schema, source.groups(), source.sort()};
  const std::vector<Holdings> holdings = holdings_by_column(definition);
  for (const auto& table : source.tables) refuse_to_expose(*table, definition, holdings);
  return definition;
}

}  // namespace

void merge_tables(const BasicTable::Reader& tables, const std::string& path,
                  const MergeOptions& how) {
  const OpenUnion& source = *tables.source();
  const TableDefinition definition = merged_definition(source, how.storage_hint);
  const auto write = std::make_shared<OneShot>(folder_for_copy(source, path, definition),
                                               definition, source.options);
  TableInserter inserter = start_copy(write, "part-0");
  BatchStream rows = tables.read();
  uint64_t done = 0;
  while (std::optional<Batch> batch = rows.next()) {
    done += batch->num_rows;
    inserter.insert(std::move(*batch));
    if (how.on_progress) how.on_progress(done, source.num_rows());
  }
  inserter.close();
  const auto start = [&](const std::string& name) { return start_meta_block(write, name, 0); };
  for (const MetaBlockInfo& block : tables.meta_blocks()) {
    if (block.name != kLossesBlock)
      copy_meta_block(tables.meta_block(block.name), start(block.name));
  }
  record_losses(recorded_losses(source), start);
  write->close();
}

}  // namespace zebra
