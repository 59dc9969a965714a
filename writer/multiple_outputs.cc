#include "zebra/multiple_outputs.h"

#include <fmt/format.h>

#include <unordered_set>

#include "meta/protocol/token.h"
#include "writer/close/arrange.h"
#include "zebra/text.h"

namespace zebra {
namespace {

void check_paths(const std::vector<std::string>& paths) {
  if (paths.empty()) throw InvalidArgument("multiple outputs need at least one path");
}

// Throws InvalidArgument unless the tables are distinct and alike.
std::vector<Table> load_tables(const std::vector<std::string>& paths, const Options& options) {
  check_paths(paths);
  std::vector<Table> tables;
  std::unordered_set<std::string> ids;
  for (const std::string& path : paths) {
    const Table& table = tables.emplace_back(load_table({path, options}));
    if (!ids.insert(table.id.hex()).second) {
      throw InvalidArgument(fmt::format("the table {} is given twice", table.folder.shown()));
    }
    if (table.definition == tables[0].definition) continue;
    throw InvalidArgument(fmt::format("the tables {} and {} differ in their {}",
                                      tables[0].folder.shown(), table.folder.shown(),
                                      first_difference(tables[0].definition, table.definition)));
  }
  return tables;
}

Options share_of(Options options, const std::vector<std::string>& paths) {
  check_paths(paths);
  options.memory_budget /= paths.size();
  return options;
}

}  // namespace

MultipleOutputs::MultipleOutputs(const std::vector<std::string>& paths, const Schema& schema,
                                 const std::string& storage_hint, const std::string& sort_columns,
                                 const std::string& comparator, const Options& options)
    : paths_(paths), options_(options) {
  const Options share = share_of(options, paths);
  for (const std::string& path : paths) {
    writers_.emplace_back(path, schema, storage_hint, sort_columns, comparator, share);
  }
  load_tables(paths, options);
}

MultipleOutputs::MultipleOutputs(const std::vector<std::string>& paths, const Options& options)
    : paths_(paths), options_(options) {
  const Options share = share_of(options, paths);
  for (const std::string& path : paths) writers_.emplace_back(path, share);
  load_tables(paths, options);
}

PartitionedInserter MultipleOutputs::get_inserter(const std::string& name,
                                                  Partitioner partitioner) {
  std::vector<TableInserter> outputs;
  outputs.reserve(writers_.size());
  for (auto& writer : writers_) outputs.push_back(writer.get_inserter(name));
  return {std::move(outputs), std::move(partitioner)};
}

PartitionedInserter MultipleOutputs::get_sorting_inserter(const std::string& name,
                                                          Partitioner partitioner) {
  std::vector<TableInserter> outputs;
  outputs.reserve(writers_.size());
  for (auto& writer : writers_) outputs.push_back(writer.get_sorting_inserter(name));
  return {std::move(outputs), std::move(partitioner)};
}

void MultipleOutputs::close(const std::vector<std::string>& paths, const CloseOptions& how,
                            const Options& options) {
  const std::vector<Table> tables = load_tables(paths, options);
  const Table& first = tables[0];

  // A part's record in the first table names its share in each of the others.
  const auto commit_companions = [&](const std::vector<Record>& parts) {
    for (const Record& part : parts) {
      if (part.companions.size() + 1 != tables.size()) {
        throw InvalidState(fmt::format("the part {} of {} was not written for these {} tables",
                                       quoted_for_message(part.name), first.folder.shown(),
                                       tables.size()));
      }
      for (size_t i = 1; i < tables.size(); ++i) {
        if (commit_token(tables[i], part.companions[i - 1]) == CommitResult::Committed) continue;
        throw InvalidState(fmt::format("the table {} holds another attempt at {}; drop that part",
                                       tables[i].folder.shown(), quoted_for_message(part.name)));
      }
    }
  };
  arrange_and_close(first, how, options, commit_companions);
  for (const Table& table : std::span(tables).subspan(1)) arrange_and_close(table, how, options);
}

}  // namespace zebra
