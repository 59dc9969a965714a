#include "writer/copy/copying.h"

#include <boost/filesystem/operations.hpp>
#include <fmt/core.h>

#include "reader/inspect/losses.h"
#include "writer/insert/attempt.h"
#include "zebra/error.h"

namespace zebra {

TableFolder folder_for_copy(const OpenUnion& source, const std::string& path,
                            const TableDefinition& definition) {
  const auto resolved = [&](const TableFolder& folder) {
    if (source.options.storage) return folder.root() + "/";
    boost::system::error_code error;
    const auto real = boost::filesystem::weakly_canonical(folder.root(), error);
    return (error ? folder.root() : real.string()) + "/";
  };
  TableFolder target(path, source.options);
  const std::string place = resolved(target);
  for (const auto& table : source.tables) {
    if (!place.starts_with(resolved(table->manifest.folder()))) continue;
    throw InvalidArgument(fmt::format("cannot write {}: that would change {}, which is being read",
                                      target.shown(), table->manifest.folder().shown()));
  }
  for (const GroupDefinition& group : definition.groups) {
    if (group.access) target.storage().check_access(*group.access);
  }
  return target;
}

TableInserter start_copy(std::shared_ptr<Destination> destination, const std::string& name) {
  return TableInserter(
      std::make_unique<TableInserter::Impl>(std::move(destination), InserterSetup{.name = name}));
}

void record_losses(const std::vector<std::string>& losses, const StartMetaBlock& start) {
  if (losses.empty()) return;
  MetaBlockWriter block = start(kLossesBlock);
  for (const std::string& loss : losses) block.write(loss + "\n");
  block.close();
}

void copy_meta_block(MetaBlockReader from, MetaBlockWriter to) {
  std::vector<char> piece(size_t{1} << 16);
  while (const size_t size = from.read(piece)) to.write({piece.data(), size});
  to.close();
}

}  // namespace zebra
