#pragma once

#include <string>
#include <vector>

#include "format/schema/selector.h"
#include "zebra/sort.h"

namespace zebra {

// The columns that a query asks for, followed by others that working out its rows takes.
class WorkingColumns {
 public:
  explicit WorkingColumns(std::vector<Selector> asked)
      : selectors_(std::move(asked)), num_asked_(selectors_.size()) {}

  // Returns its position.
  size_t add(Selector column);

  // The position of that whole column, which is added unless it is there.
  size_t need(const Field& column);
  void need_key_and_version(const Schema& schema, const SortInfo& sort);

  const std::vector<Selector>& selectors() const { return selectors_; }
  size_t num_asked() const { return num_asked_; }

  // Only whole columns keep their names, so that nothing else can be taken for one.
  Schema schema() const;

 private:
  std::vector<Selector> selectors_;
  size_t num_asked_;
};

}  // namespace zebra
