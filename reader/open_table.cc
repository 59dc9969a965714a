#include "reader/open_table.h"

#include <utility>

namespace zebra {

OpenTable::OpenTable(const std::string& path, Options reader_options)
    : options(std::move(reader_options)),
      manifest(path, options),
      layout(layout_of(manifest.definition(), manifest.dropped_groups())) {}

}  // namespace zebra
