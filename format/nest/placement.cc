#include "format/nest/placement.h"

namespace zebra {

Placement::Outcome Placement::place(std::span<const Field> fields, std::span<const uint32_t> path,
                                    const std::string* key, uint32_t group) {
  if (path.empty() || path[0] >= fields.size()) return Outcome::NoSuchField;
  const uint32_t field = path[0];
  const Type& type = fields[field].type;
  if (path.size() > 1) {
    if (type.id != TypeId::Record) return Outcome::NoSuchField;
    if (groups[field] != kNowhere) return Outcome::WholeAndSplit;
    Placement& record = records.try_emplace(field, type.children.size()).first->second;
    return record.place(type.children, path.subspan(1), key, group);
  }
  if (key != nullptr) {
    if (!is_map_with_text_keys(type)) return Outcome::NoSuchField;
    return keys[field].emplace(*key, group).second ? Outcome::Placed : Outcome::Twice;
  }
  if (records.contains(field)) return Outcome::WholeAndSplit;
  if (groups[field] != kNowhere) return Outcome::Twice;
  groups[field] = group;
  return Outcome::Placed;
}

std::vector<Piece> Placement::unplaced() const {
  std::vector<Piece> pieces;
  for (uint32_t field = 0; field < groups.size(); ++field) {
    if (groups[field] != kNowhere) continue;
    const auto record = records.find(field);
    for (Piece& piece :
         record == records.end() ? std::vector<Piece>(1) : record->second.unplaced()) {
      piece.path.insert(piece.path.begin(), field);
      pieces.push_back(std::move(piece));
    }
  }
  return pieces;
}

}  // namespace zebra
