#include "zebra/inserter.h"

#include "writer/insert/attempt.h"

namespace zebra {
namespace {

void insert_batch(TableInserter::Impl& impl, const ArrowBatch& batch) {
  impl.check(batch);
  impl.append(batch);
}

}  // namespace

TableInserter::TableInserter(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}

TableInserter::TableInserter(TableInserter&&) noexcept = default;

TableInserter& TableInserter::operator=(TableInserter&& other) noexcept {
  TableInserter(std::move(other)).impl_.swap(impl_);
  return *this;
}

TableInserter::~TableInserter() { abandon_if_forked(impl_); }

void TableInserter::insert(Row row) { impl_->insert(row); }

void TableInserter::insert(Batch batch) {
  insert_batch(*impl_, ArrowBatch(impl_->schema(), std::move(batch)));
}

void TableInserter::insert(const ArrowSchema& schema, ArrowArray* batch) {
  insert_batch(*impl_, impl_->conformer().conform(schema, batch));
}

std::string TableInserter::prepare() { return impl_->prepare(); }

CommitResult TableInserter::close() { return impl_->close(); }

void TableInserter::abort() { impl_->abort(); }

}  // namespace zebra
