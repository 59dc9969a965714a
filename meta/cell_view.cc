#include "meta/cell_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra {
namespace {

using Path = std::vector<uint32_t>;
using KeysByPath = std::map<Path, std::vector<std::string>>;

// What a group holds of one field.
struct Holding {
  std::vector<std::string> keys;
  bool has_rest = false;
};

std::map<Path, Holding> holdings_of(const GroupDefinition& group) {
  std::map<Path, Holding> holdings;
  for (const size_t column : group.columns) {
    holdings[{static_cast<uint32_t>(column)}].has_rest = true;
  }
  for (const Piece& piece : group.pieces) {
    Holding& holding = holdings[piece.path];
    holding.has_rest = holding.has_rest || piece.keys.empty();
    holding.keys.insert(holding.keys.end(), piece.keys.begin(), piece.keys.end());
  }
  return holdings;
}

KeysByPath placed_keys(const TableDefinition& definition) {
  KeysByPath placed;
  for (const GroupDefinition& group : definition.groups) {
    for (const Piece& piece : group.pieces) {
      std::ranges::copy(piece.keys, std::back_inserter(placed[piece.path]));
    }
  }
  return placed;
}

bool orders_rows(const std::optional<SortInfo>& sort, const std::string& column) {
  return sort && ((!sort->version_column.empty() && column == sort->version_column) ||
                  std::ranges::count(sort->columns, column, &SortColumn::name) != 0);
}

CellSource descend(CellSource source, const Field& field) {
  source.qualifier += (source.path.empty() ? "" : ".") + field.name;
  source.path.push_back(field.name);
  source.field = &field;
  source.in_every_row = source.in_every_row && !field.nullable;
  return source;
}

void add_leaves(CellSource source, std::vector<CellSource>& sources) {
  const Type& type = source.field->type;
  for (size_t i = 0; type.id == TypeId::Record && i < type.children.size(); ++i) {
    add_leaves(descend(source, type.children[i]), sources);
  }
  if (type.id == TypeId::Record || type.id == TypeId::Null) return;
  if (source.is_map()) {
    source.qualifier += '#';
    source.in_every_row = false;
  }
  sources.push_back(std::move(source));
}

void add_family(const TableDefinition& definition, const GroupDefinition& group,
                const KeysByPath& placed, std::vector<CellSource>& sources) {
  std::map<Path, Holding> holdings = holdings_of(group);
  for (auto& [path, holding] : holdings) {
    CellSource source{
        .family = group.name, .versions = group.versions, .column = path[0], .in_every_row = true};
    for (const uint32_t position : path) {
      const auto& fields = source.field ? source.field->type.children : definition.schema.fields;
      source = descend(std::move(source), fields[position]);
    }
    if (orders_rows(definition.sort, source.path[0])) continue;

    std::ranges::sort(holding.keys);
    source.has_only_keys = !holding.has_rest;
    if (source.has_only_keys) {
      source.keys = holding.keys;
    } else if (const auto split = placed.find(path); split != placed.end()) {
      std::ranges::copy_if(split->second, std::back_inserter(source.keys), [&](const auto& key) {
        return !std::ranges::binary_search(holding.keys, key);
      });
      std::ranges::sort(source.keys);
    }
    const bool is_classic = source.is_map() && holdings.size() == 1 && path.size() == 1 &&
                            source.qualifier == group.name;
    add_leaves(std::move(source), sources);
    if (is_classic) sources.back().qualifier.clear();
  }
}

std::string describe(const CellSource& source) {
  const char* kind = source.is_map() ? "map" : source.path.size() == 1 ? "column" : "field";
  std::string text = fmt::format("the {} {}", kind, quoted_for_message(source.path.back()));
  if (source.path.size() > 1) text += " of " + quoted_for_message(source.path[0]);
  return text;
}

// Whatever collides with a source is next to it.
void refuse_collisions(const std::vector<CellSource>& sources) {
  const auto collision = std::ranges::adjacent_find(sources, [](const auto& a, const auto& b) {
    return a.family == b.family &&
           (a.is_map() ? b.qualifier.starts_with(a.qualifier) : b.qualifier == a.qualifier);
  });
  if (collision == sources.end()) return;
  throw InvalidArgument(fmt::format(
      "{} and {} would share the qualifier {} in the group {}; rename one, or put them in "
      "different groups",
      describe(collision[0]), describe(collision[1]), quoted_for_message(collision[1].qualifier),
      quoted_for_message(collision->family)));
}

}  // namespace

std::vector<CellSource> cell_sources(const TableDefinition& definition) {
  const KeysByPath placed = placed_keys(definition);
  std::vector<CellSource> sources;
  for (const GroupDefinition& group : definition.groups) {
    add_family(definition, group, placed, sources);
  }
  std::ranges::sort(sources, {}, [](const CellSource& source) {
    return std::tie(source.family, source.qualifier, source.column);
  });
  refuse_collisions(sources);
  return sources;
}

}  // namespace zebra
