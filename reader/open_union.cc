#include "reader/open_union.h"

#include "meta/folder/glob.h"
#include "reader/union/common_definition.h"
#include "zebra/error.h"

namespace zebra {

std::shared_ptr<const OpenUnion> open_union(const std::vector<std::string>& paths, bool is_list,
                                            const Options& options) {
  if (paths.empty()) throw InvalidArgument("a union needs at least one table");
  OpenUnion opened{.options = options, .first_row_ids = {0}, .is_union = is_list};
  std::vector<std::shared_ptr<OpenTable>> tables;
  for (const std::string& path : paths) {
    const std::vector<std::string> matches = expand_glob(path, options);
    opened.is_union |= !matches.empty();
    for (const std::string& match : matches.empty() ? std::vector{path} : matches) {
      tables.push_back(std::make_shared<OpenTable>(match, options));
      tables.back()->cache = tables[0]->cache;
      opened.paths.push_back(match);
      opened.first_row_ids.push_back(opened.num_rows() + tables.back()->manifest.num_rows());
    }
  }
  opened.tables.assign(tables.begin(), tables.end());
  opened.definition = common_definition(opened.tables, opened.disagreement);
  if (opened.sort() && tables.size() > 1) {
    // A merge reads all of them at once.
    for (const auto& table : tables) table->manifest.pool_files();
  }
  return std::make_shared<const OpenUnion>(std::move(opened));
}

}  // namespace zebra
