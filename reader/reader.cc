#include "zebra/reader.h"

#include "reader/open_table.h"

namespace zebra {

OpenTable::OpenTable(const std::string& path, Options reader_options)
    : options(std::move(reader_options)),
      manifest(path, options),
      layout(layout_of(manifest.definition())) {}

BasicTable::Reader::Reader(const std::string& path, const Options& options)
    : table_(std::make_shared<const OpenTable>(path, options)) {}

const Schema& BasicTable::Reader::schema() const { return table_->layout->schema(); }

uint64_t BasicTable::Reader::num_rows() const { return table_->manifest.num_rows(); }

const std::optional<SortInfo>& BasicTable::Reader::sort_info() const {
  return table_->manifest.definition().sort;
}

BatchStream BasicTable::Reader::read(const Scan& scan) const {
  return stream_batches(table_, scan);
}

std::vector<MetaBlockInfo> BasicTable::Reader::meta_blocks() const {
  return table_->manifest.meta_blocks();
}

MetaBlockReader BasicTable::Reader::meta_block(const std::string& name) const {
  return table_->manifest.meta_block(name);
}

TableInfo BasicTable::Reader::info() const { return describe_table(*table_); }

std::vector<std::string> BasicTable::Reader::verify() const { return verify_table(*table_); }

}  // namespace zebra
