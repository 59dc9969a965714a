#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "zebra/buffer.h"
#include "zebra/error.h"

namespace zebra {

// Holds what was read for gets, up to a budget, and forgets the oldest first. Safe to share between
// threads, and to use after a fork.
//
// Entries form trees. Each is found through a Slot of its parent, so a hit takes no lock, hashes
// nothing and writes nothing. Instead of counting references, readers hold a Pin.
class Cache {
 public:
  class Entry {
   public:
    Entry() = default;
    Entry(const Entry&) = delete;
    virtual ~Entry() = default;

    // About the bytes that it holds, without its children. It must not change.
    virtual size_t memory() const = 0;

    // Whether it is to be forgotten before all that is not, however old.
    virtual bool is_spare() const { return false; }

   private:
    friend Cache;
    std::atomic<const Entry*>* slot_ = nullptr;  // Null once it is evicted.
    const Entry* parent_ = nullptr;
    mutable size_t children_ = 0;
  };

  // It must last as long as the entry in it.
  template <typename T>
  class Slot {
   public:
    const T* find() const { return static_cast<const T*>(entry_.load()); }

   private:
    friend Cache;
    mutable std::atomic<const Entry*> entry_ = nullptr;
  };

  // A slot for what only makes reads faster, and takes about as long to make as `cost` of them.
  template <typename T>
  class Shortcut : public Slot<T> {
   public:
    explicit Shortcut(size_t cost) : cost_(cost + kLeastCost), wait_(cost_) {}

   private:
    friend Cache;
    static constexpr size_t kLeastCost = 8;
    size_t cost_;
    mutable std::atomic<size_t> wait_;
  };

  // What `get` gives stays valid while the caller holds one. No memory is freed until it ends.
  class Pin {
   public:
    explicit Pin(Cache& cache);
    Pin(const Pin&) = delete;
    ~Pin();

   private:
    Cache& cache_;
    uint64_t epoch_;
  };

  explicit Cache(size_t budget);
  ~Cache();

  // The entry in `slot`, which is `parent`'s; if there is none, that which `load()` makes.
  template <typename T, typename Load>
  const T& get(const Slot<T>& slot, const Entry* parent, Load load) {
    const Entry* entry = slot.entry_;
    if (entry == nullptr) [[unlikely]] {
      entry = insert(slot.entry_, parent, load());
    }
    return static_cast<const T&>(*entry);
  }

  // Like `get`, but null until as many calls have gone without the entry as it costs. `load` may
  // give null too. Damage that it meets is left to fail the reads that need those bytes.
  template <typename T, typename Load>
  const T* get_if_popular(const Shortcut<T>& slot, const Entry* parent, Load load) {
    if (const T* known = slot.find()) return known;
    if (--slot.wait_ != 0) return nullptr;
    const Entry* entry = nullptr;
    try {
      if (std::unique_ptr<T> made = load()) entry = insert(slot.entry_, parent, std::move(made));
    } catch (const Corruption&) {
      return nullptr;
    }
    slot.wait_ = slot.cost_;
    return static_cast<const T*>(entry);
  }

  size_t budget() const { return budget_; }

  // Whether so many more bytes would now fit without anything being forgotten.
  bool has_room(size_t bytes) const { return used_ + bytes <= budget_; }

  // Memory with the slack of a Buffer, cut from larger blocks that lie on huge pages.
  std::shared_ptr<uint8_t> allocate(size_t size);

 private:
  using Entries = std::vector<std::unique_ptr<Entry>>;
  struct Registry;

  const Entry* insert(std::atomic<const Entry*>& slot, const Entry* parent,
                      std::unique_ptr<Entry> entry);
  void evict_oldest();
  void retire(std::unique_ptr<Entry> entry);
  void free_unreachable();

  // What is evicted in one epoch is freed when no pin of that epoch or an earlier one is left.
  std::atomic<uint64_t> epoch_ = 0;
  std::array<std::atomic<size_t>, 2> pins_{};
  std::atomic<bool> has_retired_ = false;

  const size_t budget_;

  // The rest changes only under the registry's lock.
  std::array<Entries, 2> retired_;
  std::deque<std::unique_ptr<Entry>> entries_;  // In the order in which they are to go.
  std::atomic<size_t> used_ = 0;
  std::shared_ptr<Buffer> block_;
  size_t block_used_ = 0;
};

}  // namespace zebra
