#include "zebra/reader.h"

#include "reader/open_union.h"
#include "zebra/info.h"

namespace zebra {

OpenTable::OpenTable(const std::string& path, Options reader_options)
    : options(std::move(reader_options)),
      manifest(path, options),
      layout(layout_of(manifest.definition(), manifest.dropped_groups())) {}

BasicTable::Reader::Reader(const std::string& path, const Options& options) {
  const auto table = std::make_shared<const OpenTable>(path, options);
  source_ = std::make_shared<const OpenUnion>(
      OpenUnion{.options = options,
                .tables = {table},
                .first_row_ids = {0, table->manifest.num_rows()},
                .definition = {table, &table->manifest.definition()}});
}

const Schema& BasicTable::Reader::schema() const { return source_->tables[0]->layout->schema(); }

uint64_t BasicTable::Reader::num_rows() const { return source_->tables[0]->manifest.num_rows(); }

const std::optional<SortInfo>& BasicTable::Reader::sort_info() const {
  return source_->tables[0]->manifest.definition().sort;
}

BatchStream BasicTable::Reader::read(const Scan& scan) const {
  return stream_batches(source_->tables[0], scan);
}

std::vector<MetaBlockInfo> BasicTable::Reader::meta_blocks() const {
  return source_->tables[0]->manifest.meta_blocks();
}

MetaBlockReader BasicTable::Reader::meta_block(const std::string& name) const {
  return source_->tables[0]->manifest.meta_block(name);
}

TableInfo BasicTable::Reader::info() const { return describe_table(*source_->tables[0]); }

std::vector<std::string> BasicTable::Reader::verify() const {
  return verify_table(*source_->tables[0]);
}

}  // namespace zebra
