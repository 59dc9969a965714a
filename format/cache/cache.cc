#include "format/cache/cache.h"

#include <pthread.h>

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "format/base/bytes.h"

namespace zebra {
namespace {

constexpr size_t kLargestBlock = size_t{256} << 10;

}  // namespace

// One lock serves all caches, so that a fork can wait for it. Nothing is read, and no Buffer is
// made or freed, while it is held.
struct Cache::Registry {
  static Registry& instance() {
    static Registry* const registry = [] {
      pthread_atfork([] { instance().mutex.lock(); }, [] { instance().mutex.unlock(); },
                     [] { instance().start_child(); });
      return new Registry;
    }();
    return *registry;
  }

  // The threads that held pins are not in the child.
  void start_child() {
    for (Cache* cache : caches) std::ranges::fill(cache->pins_, 0);
    mutex.unlock();
  }

  std::mutex mutex;
  std::unordered_set<Cache*> caches;
};

Cache::Cache(size_t budget) : budget_(budget) {
  const std::lock_guard lock(Registry::instance().mutex);
  Registry::instance().caches.insert(this);
}

Cache::~Cache() {
  const std::lock_guard lock(Registry::instance().mutex);
  Registry::instance().caches.erase(this);
}

Cache::Pin::Pin(Cache& cache) : cache_(cache) {
  while (true) {
    epoch_ = cache.epoch_;
    ++cache.pins_[epoch_ % 2];
    if (cache.epoch_ == epoch_) return;
    --cache.pins_[epoch_ % 2];
  }
}

Cache::Pin::~Pin() {
  --cache_.pins_[epoch_ % 2];
  if (cache_.has_retired_) cache_.free_unreachable();
}

const Cache::Entry* Cache::insert(std::atomic<const Entry*>& slot, const Entry* parent,
                                  std::unique_ptr<Entry> entry) {
  const std::lock_guard lock(Registry::instance().mutex);
  const Entry* inserted = entry.get();
  if (slot != nullptr || (parent != nullptr && parent->slot_ == nullptr)) {
    // Another thread came first, or the parent is evicted. The caller's pin keeps it for now.
    retire(std::move(entry));
    return inserted;
  }
  entry->slot_ = &slot;
  entry->parent_ = parent;
  if (parent != nullptr) ++parent->children_;
  used_ += entry->memory();
  inserted->is_spare() ? entries_.push_front(std::move(entry))
                       : entries_.push_back(std::move(entry));
  slot = inserted;
  while (used_ > budget_) evict_oldest();
  return inserted;
}

void Cache::evict_oldest() {
  std::unique_ptr<Entry> oldest = std::move(entries_.front());
  entries_.pop_front();
  if (oldest->children_ != 0) return entries_.push_back(std::move(oldest));
  *std::exchange(oldest->slot_, nullptr) = nullptr;
  if (oldest->parent_ != nullptr) --oldest->parent_->children_;
  used_ -= oldest->memory();
  retire(std::move(oldest));
}

void Cache::retire(std::unique_ptr<Entry> entry) {
  retired_[epoch_ % 2].push_back(std::move(entry));
  has_retired_ = true;
}

void Cache::free_unreachable() {
  std::array<Entries, 2> freed;
  const std::lock_guard lock(Registry::instance().mutex);
  for (Entries& entries : freed) {
    const size_t previous = (epoch_ + 1) % 2;
    if (pins_[previous] != 0) break;
    entries.swap(retired_[previous]);
    ++epoch_;
  }
  has_retired_ = !retired_[0].empty() || !retired_[1].empty();
}

std::shared_ptr<uint8_t> Cache::allocate(size_t size) {
  const size_t needed = ceil_div(size + Buffer::kSlack, kCacheLine) * kCacheLine;
  const size_t block_size = std::min(kLargestBlock, budget_ / 16);
  const bool shares_block = needed <= block_size / 8;
  if (shares_block) {
    const std::lock_guard lock(Registry::instance().mutex);
    if (block_ && block_used_ + needed <= block_->size()) {
      return {block_, block_->data() + std::exchange(block_used_, block_used_ + needed)};
    }
  }
  auto block = std::make_shared<Buffer>(shares_block ? block_size - Buffer::kSlack : size);
  std::shared_ptr<uint8_t> bytes(block, block->data());
  if (shares_block) {
    const std::lock_guard lock(Registry::instance().mutex);
    block_.swap(block);
    block_used_ = needed;
  }
  return bytes;
}

}  // namespace zebra
