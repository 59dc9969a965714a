#include "zebra/reader.h"

#include <algorithm>
#include <map>

#include "meta/natural_order.h"
#include "reader/inspect/info.h"
#include "reader/inspect/verifier.h"
#include "reader/open_union.h"
#include "reader/rows/read.h"
#include "zebra/explain.h"
#include "zebra/info.h"

namespace zebra {

BasicTable::Reader::Reader(const std::string& path, const Options& options)
    : source_(open_union({path}, false, options)) {}

BasicTable::Reader::Reader(const std::vector<std::string>& paths, const Options& options)
    : source_(open_union(paths, true, options)) {}

std::vector<std::string> BasicTable::Reader::paths() const { return source_->paths; }

const Schema& BasicTable::Reader::schema() const { return source_->schema(); }

uint64_t BasicTable::Reader::num_rows() const { return source_->num_rows(); }

const std::optional<SortInfo>& BasicTable::Reader::sort_info() const { return source_->sort(); }

BatchStream BasicTable::Reader::read(const Scan& scan) const {
  return read_scan(source_, scan, nullptr);
}

Explanation BasicTable::Reader::explain(const Scan& scan) const {
  const auto explanation = std::make_shared<Explanation>();
  BatchStream stream = read_scan(source_, scan, explanation);
  while (const std::optional<Batch> batch = stream.next()) explanation->num_rows += batch->num_rows;
  return *explanation;
}

std::vector<MetaBlockInfo> BasicTable::Reader::meta_blocks() const {
  std::map<std::string, MetaBlockInfo, decltype(&naturally_before)> by_name(naturally_before);
  for (const auto& table : source_->tables) {
    for (const MetaBlockInfo& block : table->manifest.meta_blocks()) by_name[block.name] = block;
  }
  std::vector<MetaBlockInfo> blocks;
  blocks.reserve(by_name.size());
  for (const auto& [name, block] : by_name) blocks.push_back(block);
  return blocks;
}

MetaBlockReader BasicTable::Reader::meta_block(const std::string& name) const {
  const auto& tables = source_->tables;
  const auto holder = std::find_if(tables.rbegin(), tables.rend() - 1, [&](const auto& table) {
    return std::ranges::count(table->manifest.meta_blocks(), name, &MetaBlockInfo::name) != 0;
  });
  return (*holder)->manifest.meta_block(name);
}

TableInfo BasicTable::Reader::info() const { return describe_tables(*source_); }

std::vector<std::string> BasicTable::Reader::verify() const {
  std::vector<std::string> messages;
  for (const auto& table : source_->tables) {
    for (Problem& problem : verify_open_table(*table, {}).problems)
      messages.push_back(std::move(problem.message));
  }
  return messages;
}

}  // namespace zebra
