#include "zebra/loader.h"

#include "writer/insert/attempt.h"
#include "writer/insert/meta_block_writer.h"
#include "writer/one_shot.h"
#include "zebra/error.h"

namespace zebra {

struct BasicTable::Loader::Impl {
  explicit Impl(std::shared_ptr<OneShot> one_shot) : write_(std::move(one_shot)) {}

  const ProcessMark& process() const { return process_; }

  const std::shared_ptr<OneShot>& write() const {
    process_.require_same_process("loader");
    return write_;
  }

  TableInserter start_inserter(const std::string& name) const {
    return TableInserter(
        std::make_unique<TableInserter::Impl>(write(), InserterSetup{.name = name, .sorts = true}));
  }

  TableInserter& own_inserter() {
    if (closed_) throw TableClosed("the table " + write()->table().folder.shown() + " is closed");
    if (!own_inserter_) own_inserter_ = start_inserter("part-0");
    return *own_inserter_;
  }

  void close() {
    if (closed_) return;
    if (own_inserter_ && own_inserter_->close() == CommitResult::Superseded) {
      throw InvalidArgument("rows went both to the loader itself and to its inserter 'part-0'");
    }
    write()->close();
    closed_ = true;
  }

 private:
  const ProcessMark process_;
  const std::shared_ptr<OneShot> write_;
  std::optional<TableInserter> own_inserter_;
  bool closed_ = false;
};

BasicTable::Loader::Loader(const std::string& path, const Schema& schema,
                           const std::string& storage_hint, const std::string& sort_columns,
                           const std::string& comparator, const Options& options)
    : impl_(std::make_unique<Impl>(std::make_shared<OneShot>(
          TableFolder(path, options),
          define_table(schema, storage_hint, sort_columns, comparator, options), options))) {}

BasicTable::Loader::~Loader() { abandon_if_forked(impl_); }

void BasicTable::Loader::insert(Batch batch) { impl_->own_inserter().insert(std::move(batch)); }

void BasicTable::Loader::insert(const ArrowSchema& schema, ArrowArray* batch) {
  ArrowHandle<ArrowArray> owned(batch);
  impl_->own_inserter().insert(schema, owned.get());
}

TableInserter BasicTable::Loader::get_inserter(const std::string& name) {
  return impl_->start_inserter(name);
}

CommitResult BasicTable::Loader::commit(std::string_view token) {
  return impl_->write()->commit_token(token);
}

MetaBlockWriter BasicTable::Loader::create_meta_block(const std::string& name) {
  if (impl_->write()->has_meta_block(name)) throw_meta_block_exists(impl_->write()->table(), name);
  return start_meta_block(impl_->write(), name, 0);
}

void BasicTable::Loader::close() { impl_->close(); }

}  // namespace zebra
