#include "tools/verbs/info_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/output/amounts.h"
#include "tools/output/grid.h"
#include "tools/output/json.h"

namespace zebra::cli {
namespace {

constexpr double kLongestBar = 16;
constexpr size_t kWidestCell = 64;

std::string bar(double share) {
  constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<size_t>(std::lround(share * kLongestBar * 8));
  return fmt::format("{:█<{}}{}", "", eighths / 8, kEighths[eighths % 8]);
}

std::string type_text(const Field& field, bool with_children) {
  std::string text = field.type.to_string();
  if (field.type.is_nested() && !with_children) text.resize(std::min(text.find('('), text.size()));
  return text + (field.nullable ? "" : " NOT NULL");
}

// The children of a column follow it, indented.
void add_lines(const std::vector<Field>& fields, const std::vector<ColumnInfo>& figures,
               const std::string& indent, double total, Grid& grid) {
  for (size_t i = 0; i < fields.size(); ++i) {
    const ColumnInfo& column = figures[i];
    const double share = static_cast<double>(column.bytes) / std::max(total, 1.0);
    const Type& type = fields[i].type;
    grid.add({indent + fields[i].name, type_text(fields[i], false), with_commas(column.null_count),
              column.min.value_or(""), column.max.value_or(""), in_bytes(column.bytes),
              fmt::format("{:.1f}%", 100 * share), bar(share),
              type.is_nested() ? "" : fmt::to_string(fmt::join(column.encodings, ", "))});
    const bool is_map = type.id == TypeId::Map;
    add_lines(is_map ? type.children[0].type.children : type.children,
              is_map ? column.children[0].children : column.children, indent + "  ", total, grid);
  }
}

}  // namespace

std::string columns_text(const Schema& schema, const std::vector<ColumnInfo>& figures) {
  if (figures.empty()) {
    Grid grid("ll");
    grid.add({"column", "type"});
    grid.add_rule();
    for (const Field& field : schema.fields) grid.add({field.name, type_text(field, true)});
    return grid.to_string();
  }
  Grid grid("llrllrrll", kWidestCell);
  grid.add({"column", "type", "nulls", "min", "max", "size", "share", "", "encodings"});
  grid.add_rule();
  double total = 0;
  for (const ColumnInfo& column : figures) total += static_cast<double>(column.bytes);
  add_lines(schema.fields, figures, "", total, grid);
  return grid.to_string();
}

std::string columns_json(const std::vector<Field>& fields, const std::vector<ColumnInfo>& figures) {
  return json_array(fields, [&](const Field& field) {
    std::string json =
        fmt::format(R"({{"name":{},"type":{},"nullable":{})", json_string(field.name),
                    json_string(field.type.to_string()), field.nullable);
    if (figures.empty()) return json + "}";
    const ColumnInfo& column = figures[static_cast<size_t>(&field - fields.data())];
    json +=
        fmt::format(R"(,"nulls":{},"min":{},"max":{},"bytes":{},"encodings":{})", column.null_count,
                    json_string_or_null(column.min), json_string_or_null(column.max), column.bytes,
                    json_array(column.encodings, json_string));
    if (field.type.is_nested())
      json += R"(,"children":)" + columns_json(field.type.children, column.children);
    return json + "}";
  });
}

}  // namespace zebra::cli
