#include "zebra/buffer.h"

#include <algorithm>

#include "format/base/memory_pool.h"

namespace zebra {

Buffer::~Buffer() {
  if (data_ != nullptr) pool_free({data_, allocated_});
}

void Buffer::grow(size_t size) {
  const std::span<uint8_t> block = pool_allocate(std::max(size + kSlack, 2 * allocated_));
  if (data_ != nullptr) {
    std::memcpy(block.data(), data_, size_);
    pool_free({data_, allocated_});
  }
  data_ = block.data();
  allocated_ = block.size();
}

}  // namespace zebra
