#include "reader/keys/union_keys.h"

#include "zebra/error.h"

namespace zebra {

const KeyOrder& key_order(const OpenUnion& source) {
  return source.key_order.get([&] {
    if (!source.sort()) refuse_unsorted(source);
    require_comparator(source.sort()->comparator);
    return std::make_shared<KeyOrder>(source.schema(), *source.sort());
  });
}

void refuse_unsorted(const OpenUnion& source) {
  if (source.tables.size() == 1) {
    throw InvalidArgument("the table is not sorted, so its only keys are row IDs");
  }
  throw InvalidArgument("the union is not sorted, so its only keys are row IDs" +
                        (source.disagreement.empty() ? "" : ": " + source.disagreement));
}

}  // namespace zebra
