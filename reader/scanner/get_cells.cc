#include <atomic>

#include "format/key/pick_rows.h"
#include "reader/keys/get_plan.h"
#include "reader/scanner/cell_block.h"
#include "reader/scanner/plan/plan_cells.h"
#include "reader/scanner/read_cells.h"
#include "zebra/error.h"
#include "zebra/reader.h"

namespace zebra {
namespace {

constexpr size_t kMostSpareBytes = size_t{64} << 10;

// The rows of an earlier Get, whose memory the next can use. No thread waits for it.
class Spare {
 public:
  Batch take() { return exchange({}); }

  void give(Batch batch) {
    if (batch_bytes(batch) <= kMostSpareBytes) exchange(std::move(batch));
  }

 private:
  Batch exchange(Batch batch) {
    if (!in_use_.test_and_set(std::memory_order_acquire)) {
      std::swap(batch, batch_);
      in_use_.clear(std::memory_order_release);
    }
    return batch;
  }

  std::atomic_flag in_use_;
  Batch batch_;
};

// Gives its rows back once the last Results that point into them are gone.
struct LentBatch {
  LentBatch(std::shared_ptr<const CellPlan> plan, Batch stored, std::shared_ptr<Spare> lender)
      : batch(std::move(plan), std::move(stored), 0), spare(std::move(lender)) {}
  ~LentBatch() { spare->give(std::move(batch).release()); }

  CellBatch batch;
  std::shared_ptr<Spare> spare;
};

}  // namespace

class CellGet {
 public:
  CellGet(const OpenUnion& source, const Scan& scan)
      : plan_(std::make_shared<const CellPlan>(plan(source, scan))),
        rows_(source, plan_->columns) {}

  Results get(const Key& key) const {
    Batch stored = spare_->take();
    rows_.get(key, stored);
    if (stored.num_rows == 0) {
      spare_->give(std::move(stored));
      return {};
    }
    const auto lent = std::make_shared<LentBatch>(plan_, std::move(stored), spare_);
    const std::shared_ptr<const CellBatch> batch(lent, &lent->batch);
    std::optional<CellWalk> walk;
    if (plan_->walk) walk.emplace(plan_->start_walk());
    auto block = std::make_shared<CellBlock>(batch, 0, batch->num_rows(), walk ? &*walk : nullptr);
    if (plan_->limit && block->rows().size() >= *plan_->limit) {
      block->keep_first_rows(*plan_->limit);
    } else if (block->failure()) {
      std::rethrow_exception(block->failure());
    }
    return CellBlock::results(std::move(block));
  }

 private:
  static CellPlan plan(const OpenUnion& source, const Scan& scan) {
    const FilterFacts facts = study_scan(cell_table(source), scan);
    return plan_cells(source, scan, facts, facts.key.always() && facts.row.always());
  }

  const std::shared_ptr<const CellPlan> plan_;
  const GetPlan rows_;
  const std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

Results BasicTable::Reader::get_cells(const Key& key, const Scan& scan) const {
  if (!scan.where.empty() || scan.start || scan.stop || scan.split || scan.reversed) {
    throw InvalidArgument("a Get has a key, and takes no where, bounds, split or direction");
  }
  if (speaks_of_cells(scan) || scan.batch || scan.limit || scan.latest) {
    return CellGet(*source_, scan).get(key);
  }
  return source_->cell_get.get([&] { return std::make_shared<const CellGet>(*source_, scan); })
      .get(key);
}

}  // namespace zebra
