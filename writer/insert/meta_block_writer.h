#pragma once

#include <memory>
#include <string>

#include "writer/insert/destination.h"
#include "zebra/meta_block.h"

namespace zebra {

// `while_open` is held until the block is closed or given up.
MetaBlockWriter start_meta_block(std::shared_ptr<Destination> destination, const std::string& name,
                                 uint32_t generation, std::shared_ptr<void> while_open = nullptr);

[[noreturn]] void throw_meta_block_exists(const Table& table, const std::string& name);

}  // namespace zebra
