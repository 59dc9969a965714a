#include "format/base/memory_pool.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <new>
#include <optional>

#include "format/base/bits.h"

namespace zebra {
namespace {

constexpr size_t kHugePage = size_t{2} << 20;
constexpr size_t kUnit = size_t{16} << 10;
constexpr size_t kUnitsPerSlab = 1024;
constexpr size_t kSlabSize = kUnit * kUnitsPerSlab;
constexpr size_t kMaxIdleSlabs = 8;
constexpr size_t kMaxSlabsSearched = 16;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr size_t kSmallestPooled = SIZE_MAX;  // Sanitizers only see the bounds of heap blocks.
#else
constexpr size_t kSmallestPooled = kUnit;
#endif

// `size` is a multiple of the huge page size.
uint8_t* map_huge_pages(size_t size) {
  void* mapped =
      mmap(nullptr, size + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const size_t skipped = -reinterpret_cast<uintptr_t>(mapped) % kHugePage;
  uint8_t* aligned = static_cast<uint8_t*>(mapped) + skipped;
  if (skipped != 0) munmap(mapped, skipped);
  munmap(aligned + size, kHugePage - skipped);
  madvise(aligned, size, MADV_HUGEPAGE);
  return aligned;
}

// Which units of one slab are free.
class Slab {
 public:
  bool idle() const { return taken_ == 0; }

  std::optional<size_t> take(size_t units) {
    if (taken_ + units > kUnitsPerSlab) return std::nullopt;
    for (size_t first = next(0, false); first + units <= kUnitsPerSlab;) {
      const size_t end = next(first, true);
      if (end - first >= units) {
        fill_bits(in_use_.data(), first, units, true);
        taken_ += units;
        return first;
      }
      first = next(end, false);
    }
    return std::nullopt;
  }

  void give_back(size_t first, size_t units) {
    fill_bits(in_use_.data(), first, units, false);
    taken_ -= units;
  }

 private:
  // The first unit from `unit` on that is in use, or that is not; else kUnitsPerSlab.
  size_t next(size_t unit, bool in_use) const {
    for (; unit < kUnitsPerSlab; unit = unit / 64 * 64 + 64) {
      const auto word = load<uint64_t>(in_use_.data() + unit / 64 * 8);
      const uint64_t found = (in_use ? word : ~word) >> (unit % 64);
      if (found != 0) return unit + static_cast<size_t>(std::countr_zero(found));
    }
    return kUnitsPerSlab;
  }

  std::array<uint8_t, kUnitsPerSlab / 8> in_use_{};
  size_t taken_ = 0;
};

class SlabPool {
 public:
  // Never destroyed: Arrow arrays may be released while the process exits.
  static SlabPool& instance() {
    static SlabPool* const pool = [] {
      const auto unlock = [] { instance().mutex_.unlock(); };
      auto* created = new SlabPool;
      pthread_atfork([] { instance().mutex_.lock(); }, unlock, unlock);
      return created;
    }();
    return *pool;
  }

  uint8_t* allocate(size_t units) {
    const std::lock_guard lock(mutex_);
    // First fit keeps a stream within the same few pages. When a caller holds on to many slabs,
    // the search moves along with it, so that its cost stays bounded.
    auto slab = slabs_.size() <= kMaxSlabsSearched ? slabs_.begin() : slabs_.lower_bound(last_);
    for (size_t i = 0; i < std::min(slabs_.size(), kMaxSlabsSearched); ++i, ++slab) {
      if (slab == slabs_.end()) slab = slabs_.begin();
      if (uint8_t* block = take(slab, units)) return block;
    }
    ++idle_slabs_;
    return take(slabs_.emplace(map_huge_pages(kSlabSize), Slab()).first, units);
  }

  void free(uint8_t* block, size_t units) {
    const std::lock_guard lock(mutex_);
    const auto slab = std::prev(slabs_.upper_bound(block));
    slab->second.give_back(static_cast<size_t>(block - slab->first) / kUnit, units);
    if (!slab->second.idle()) return;
    if (idle_slabs_ < kMaxIdleSlabs) {
      ++idle_slabs_;
    } else {
      munmap(slab->first, kSlabSize);
      slabs_.erase(slab);
    }
  }

 private:
  using Slabs = std::map<uint8_t*, Slab>;

  uint8_t* take(Slabs::iterator slab, size_t units) {
    const bool was_idle = slab->second.idle();
    const std::optional<size_t> first = slab->second.take(units);
    if (!first) return nullptr;
    if (was_idle) --idle_slabs_;
    last_ = slab->first;
    return slab->first + *first * kUnit;
  }

  std::mutex mutex_;
  Slabs slabs_;
  uint8_t* last_ = nullptr;
  size_t idle_slabs_ = 0;
};

}  // namespace

std::span<uint8_t> pool_allocate(size_t size) {
  if (size < kSmallestPooled) return {static_cast<uint8_t*>(operator new(size)), size};
  if (size <= kSlabSize) {
    const size_t units = ceil_div(size, kUnit);
    return {SlabPool::instance().allocate(units), units * kUnit};
  }
  const size_t rounded = ceil_div(size, kHugePage) * kHugePage;
  return {map_huge_pages(rounded), rounded};
}

void pool_free(std::span<uint8_t> block) {
  if (block.size() < kSmallestPooled) {
    operator delete(block.data());
  } else if (block.size() <= kSlabSize) {
    SlabPool::instance().free(block.data(), block.size() / kUnit);
  } else {
    munmap(block.data(), block.size());
  }
}

}  // namespace zebra
