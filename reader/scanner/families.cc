#include "zebra/families.h"

#include "reader/open_union.h"
#include "zebra/reader.h"

namespace zebra {

std::vector<Family> families_of(const BasicTable::Reader& reader) {
  std::vector<Family> families;
  for (const GroupDefinition& group : reader.source()->groups()) {
    families.push_back({group.name, std::string(codec_name(group.codec)), group.versions});
  }
  return families;
}

}  // namespace zebra
