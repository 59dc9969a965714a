#include "format/scan/part_layout.h"

namespace zebra {

PartLayout::PartLayout(Schema schema, std::vector<std::vector<size_t>> groups)
    : schema_(std::move(schema)), groups_(std::move(groups)), places_(schema_.fields.size()) {
  for (size_t group = 0; group < groups_.size(); ++group) {
    for (size_t position = 0; position < groups_[group].size(); ++position) {
      places_[groups_[group][position]] = {group, position};
    }
  }
}

}  // namespace zebra
