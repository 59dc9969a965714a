#pragma once

#include <cstddef>
#include <vector>

#include "zebra/schema.h"

namespace zebra {

// Where the columns of a table are stored. All of its parts share one.
class PartLayout {
 public:
  struct Place {
    size_t group = 0;
    size_t position = 0;  // Among the columns of the group's file.
  };

  // `groups` holds the schema positions of each group's columns, in the order of its files.
  PartLayout(Schema schema, std::vector<std::vector<size_t>> groups);

  const Schema& schema() const { return schema_; }
  const std::vector<std::vector<size_t>>& groups() const { return groups_; }
  Place place(size_t column) const { return places_[column]; }

 private:
  Schema schema_;
  std::vector<std::vector<size_t>> groups_;
  std::vector<Place> places_;
};

}  // namespace zebra
