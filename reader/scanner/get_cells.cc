#include <atomic>

#include "format/column/pick_rows.h"
#include "reader/keys/get_plan.h"
#include "reader/scanner/cell_block.h"
#include "reader/scanner/plan/plan_cells.h"
#include "reader/scanner/read_cells.h"
#include "zebra/error.h"
#include "zebra/reader.h"

namespace zebra {
namespace {

constexpr size_t kMostSpareBytes = size_t{64} << 10;

// The batch of an earlier Get, whose memory the next can use.
class Spare : public std::enable_shared_from_this<Spare> {
 public:
  explicit Spare(std::shared_ptr<const CellPlan> plan) : plan_(std::move(plan)) {}
  ~Spare() { delete batch_.load(); }

  // It comes back once the last Results that point into it are gone.
  std::shared_ptr<CellBatch> lend() {
    CellBatch* batch = batch_.exchange(nullptr);
    return {batch != nullptr ? batch : new CellBatch(plan_, {}, 0),
            [lender = shared_from_this()](CellBatch* used) {
              const bool is_small = batch_bytes(used->stored()) <= kMostSpareBytes;
              delete (is_small ? lender->batch_.exchange(used) : used);
            }};
  }

 private:
  const std::shared_ptr<const CellPlan> plan_;
  std::atomic<CellBatch*> batch_ = nullptr;
};

}  // namespace

class CellGet {
 public:
  CellGet(const OpenUnion& source, const Scan& scan)
      : plan_(std::make_shared<const CellPlan>(plan(source, scan))),
        rows_(source, plan_->columns) {}

  Results get(const Key& key) const {
    std::shared_ptr<CellBatch> batch = spare_->lend();
    batch->refill([&](Batch& stored) { rows_.get(key, stored); });
    if (batch->stored().num_rows == 0) return {};
    const size_t num_rows = batch->num_rows();
    std::optional<CellWalk> walk;
    if (plan_->walk) walk.emplace(plan_->start_walk());
    auto block =
        std::make_shared<CellBlock>(std::move(batch), 0, num_rows, walk ? &*walk : nullptr);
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
  const std::shared_ptr<Spare> spare_ = std::make_shared<Spare>(plan_);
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
