#include "tools/cells/family_maps.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "zebra/error.h"
#include "zebra/sort.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

// As hints and sort orders read it back.
std::string quoted_name(const std::string& name) {
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string free_name(std::string name, const Families& families) {
  while (families.contains(name)) name += '_';
  return name;
}

bool holds_cells(const Type& type) {
  if (type.id != TypeId::Map) return false;
  const std::vector<Field>& entry = type.children[0].type.children;
  return entry[0].type.has_text_offsets() && entry[1].type.id == TypeId::Bytes;
}

}  // namespace

FamilyMaps FamilyMaps::of(const Families& families) {
  std::string text =
      fmt::format("{}:bytes NOT NULL, {}:long NOT NULL", quoted_name(free_name("row", families)),
                  quoted_name(free_name("timestamp", families)));
  for (const auto& [name, is_text] : families) {
    text += fmt::format(", {}:map({}, bytes)", quoted_name(name), is_text ? "string" : "bytes");
  }
  return in(Schema::parse(text), {});
}

FamilyMaps FamilyMaps::in(const Schema& schema, const TableSettings& settings) {
  FamilyMaps table{schema, SIZE_MAX, SIZE_MAX};
  bool fits = true;
  for (size_t i = 0; i < schema.fields.size(); ++i) {
    const auto& [name, type, nullable, metadata] = schema.fields[i];
    if (holds_cells(type)) {
      table.families.emplace(name, i);
    } else {
      size_t& place = type.id == TypeId::Bytes ? table.key : table.timestamp;
      fits = fits && place == SIZE_MAX && (type.id == TypeId::Bytes || type.id == TypeId::Int64);
      place = i;
    }
  }
  if (!fits || table.key == SIZE_MAX || table.timestamp == SIZE_MAX) {
    throw InvalidArgument(
        "cells go into a table of a bytes key, a long timestamp and a map(bytes) for each family");
  }
  const std::string& key = schema.fields[table.key].name;
  const std::string& timestamp = schema.fields[table.timestamp].name;
  const bool is_by_key = settings.sort.empty() || settings.sort == SortInfo{{{key}}}.to_string();
  if (!is_by_key || (!settings.version_column.empty() && settings.version_column != timestamp)) {
    throw InvalidArgument(fmt::format("cells are sorted by {}, and {} is their version column",
                                      quoted_for_message(key), quoted_for_message(timestamp)));
  }
  return table;
}

void FamilyMaps::complete(TableSettings& settings) const {
  settings.sort = quoted_name(schema.fields[key].name);
  settings.version_column = schema.fields[timestamp].name;
  if (settings.storage.find('[') != std::string::npos) return;
  // One group for all would rename every cell, so each family takes the clauses.
  std::string clauses = std::exchange(settings.storage, "");
  const auto capital = [](char c) { return c & ~0x20; };
  if (std::ranges::search(clauses, std::string_view("VERSIONS"), {}, capital).empty()) {
    clauses = fmt::format("VERSIONS {} {}", INT_MAX, clauses);
  }
  for (const auto& [name, position] : families) {
    settings.storage += fmt::format("[{0}] AS {0} {1};", quoted_name(name), clauses);
  }
}

}  // namespace zebra::cli
