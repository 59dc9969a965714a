#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace zebra {

// Numbers distinct keys from 0, in the order in which they are first seen.
template <typename Key>
class KeyTable {
 public:
  explicit KeyTable(size_t expected) { make_slots(expected); }

  size_t size() const { return keys_.size(); }
  const Key& key(size_t id) const { return keys_[id]; }

  uint32_t insert(const Key& key) {
    const size_t slot = find_slot(key);
    return slots_[slot] != kEmpty ? slots_[slot] : add(key, slot);
  }

  // Writes the ids of `key_at(first)` and on, up to `end` or a key that is new or not in its first
  // slot. Returns where it stopped.
  template <typename KeyAt>
  size_t find_known(const KeyAt key_at, size_t first, size_t end, uint32_t* ids) const {
    const uint32_t* slots = slots_.data();
    const Key* keys = keys_.data();
    const int shift = shift_;
    for (; first < end; ++first) {
      const Key key = key_at(first);
      const uint32_t id = slots[key.hash() >> shift];
      if (id == kEmpty || !(keys[id] == key)) break;
      ids[first] = id;
    }
    return first;
  }

 private:
  static constexpr uint32_t kEmpty = UINT32_MAX;

  size_t find_slot(const Key& key) const {
    size_t slot = key.hash() >> shift_;
    while (slots_[slot] != kEmpty && !(keys_[slots_[slot]] == key)) [[unlikely]] {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slot;
  }

  [[gnu::noinline]] uint32_t add(Key key, size_t slot) {
    const auto id = static_cast<uint32_t>(keys_.size());
    keys_.push_back(key);
    slots_[slot] = id;
    if (2 * keys_.size() > slots_.size()) make_slots(keys_.size());
    return id;
  }

  // Small tables are kept very sparse: each collision is a branch that cannot be predicted.
  void make_slots(size_t keys) {
    const size_t slots = std::bit_ceil(std::max(std::min<size_t>(64 * keys + 64, 16384), 3 * keys));
    slots_.assign(slots, kEmpty);
    shift_ = 64 - std::countr_zero(slots);
    for (uint32_t id = 0; id < keys_.size(); ++id) slots_[find_slot(keys_[id])] = id;
  }

  std::vector<uint32_t> slots_;
  std::vector<Key> keys_;
  int shift_ = 0;
};

}  // namespace zebra
