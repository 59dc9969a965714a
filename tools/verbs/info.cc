#include "zebra/info.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/io/output.h"
#include "tools/output/grid.h"
#include "tools/output/json.h"
#include "tools/verbs/verbs.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostPartsShown = 20;
constexpr double kLongestBar = 16;
constexpr std::array kStates = {"open", "closing", "closed"};

// An open table has no groups or column figures, and its parts are those committed so far.
struct Description {
  TableStatus status;
  TableInfo info;
  uint64_t rows = 0;

  bool closed() const { return status.state == TableState::Closed; }
  const char* state() const { return kStates[static_cast<size_t>(status.state)]; }
};

Description describe(const std::string& table, const Options& options) {
  Description described{.status = BasicTable::status(table, options)};
  if (described.closed()) {
    described.info = BasicTable::Reader(table, options).info();
  } else {
    for (const InserterStatus& inserter : described.status.inserters) {
      described.info.parts.push_back({inserter.name, inserter.num_rows, inserter.bytes});
      described.info.bytes += inserter.bytes;
    }
  }
  for (const PartInfo& part : described.info.parts) described.rows += part.num_rows;
  return described;
}

std::string bar(double share) {
  constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<size_t>(std::lround(share * kLongestBar * 8));
  return fmt::format("{:█<{}}{}", "", eighths / 8, kEighths[eighths % 8]);
}

std::string columns_text(const Description& table) {
  Grid grid(table.closed() ? "llrrrll" : "ll");
  grid.add(table.closed() ? std::vector<std::string>{"column", "type", "nulls", "size", "share", "",
                                                     "encodings"}
                          : std::vector<std::string>{"column", "type"});
  grid.add_rule();
  double total = 0;
  for (const ColumnInfo& column : table.info.columns) total += static_cast<double>(column.bytes);
  for (size_t i = 0; i < table.status.schema.fields.size(); ++i) {
    const Field& field = table.status.schema.fields[i];
    std::vector cells{field.name, field.type.to_string() + (field.nullable ? "" : " NOT NULL")};
    if (table.closed()) {
      const ColumnInfo& column = table.info.columns[i];
      const double share = static_cast<double>(column.bytes) / std::max(total, 1.0);
      cells.insert(cells.end(), {with_commas(column.null_count), in_bytes(column.bytes),
                                 fmt::format("{:.1f}%", 100 * share), bar(share),
                                 fmt::to_string(fmt::join(column.encodings, ", "))});
    }
    grid.add(cells);
  }
  return grid.to_string();
}

// Nothing if there are no items.
template <typename Items, typename Cells>
std::string section(const char* alignments, const std::vector<std::string>& titles,
                    const Items& items, Cells cells) {
  if (items.empty()) return "";
  Grid grid(alignments);
  grid.add(titles);
  grid.add_rule();
  for (const auto& item : items) grid.add(cells(item));
  return "\n" + grid.to_string();
}

std::string as_text(const std::string& path, const Description& table) {
  const TableStatus& status = table.status;
  const std::span<const PartInfo> parts = table.info.parts;
  std::string text = fmt::format("{}: {}, {} in {}, {}\n", printable(path), table.state(),
                                 counted(table.rows, "row"), counted(parts.size(), "part"),
                                 in_bytes(table.info.bytes));
  if (status.sort) {
    std::string order =
        fmt::format("sorted by {} ({})", status.sort->to_string(), status.sort->comparator);
    if (!status.sort->version_column.empty())
      order += ", versions in " + status.sort->version_column;
    text += printable(order) + "\n";
  }
  if (const size_t count = status.expected.count.value_or(status.expected.names.size());
      count != 0 && !table.closed()) {
    text += fmt::format("expects {}\n", counted(count, "part"));
  }
  text += "\n" + columns_text(table);
  text += section("llrl", {"group", "codec", "size", "columns"}, table.info.groups,
                  [&](const GroupInfo& group) {
                    std::vector<std::string_view> names;
                    names.reserve(group.columns.size());
                    for (const size_t column : group.columns)
                      names.push_back(status.schema.fields[column].name);
                    const bool all = names.size() == status.schema.fields.size();
                    return std::vector{group.name, group.codec, in_bytes(group.bytes),
                                       all ? "all" : fmt::to_string(fmt::join(names, ", "))};
                  });
  text += section("lrr", {"part", "rows", "size"},
                  parts.first(std::min(parts.size(), kMostPartsShown)), [](const PartInfo& part) {
                    return std::vector{part.name, with_commas(part.num_rows), in_bytes(part.bytes)};
                  });
  if (parts.size() > kMostPartsShown) {
    text += fmt::format("and {} more, which --json lists\n",
                        with_commas(parts.size() - kMostPartsShown));
  }
  return text +
         section("lr", {"meta block", "size"}, status.meta_blocks, [](const MetaBlockInfo& block) {
           return std::vector{block.name, in_bytes(block.size)};
         });
}

std::string as_json(const Description& table) {
  const TableStatus& status = table.status;
  const std::vector<Field>& fields = status.schema.fields;
  const auto column_json = [&](const Field& field) {
    std::string json =
        fmt::format(R"({{"name":{},"type":{},"nullable":{})", json_string(field.name),
                    json_string(field.type.to_string()), field.nullable);
    if (!table.closed()) return json + "}";
    const ColumnInfo& column = table.info.columns[static_cast<size_t>(&field - fields.data())];
    return json + fmt::format(R"(,"nulls":{},"bytes":{},"encodings":{}}})", column.null_count,
                              column.bytes, json_array(column.encodings, json_string));
  };
  const auto group_json = [&](const GroupInfo& group) {
    return fmt::format(
        R"({{"name":{},"codec":{},"bytes":{},"columns":{}}})", json_string(group.name),
        json_string(group.codec), group.bytes,
        json_array(group.columns, [&](size_t i) { return json_string(fields[i].name); }));
  };
  const auto part_json = [](const PartInfo& part) {
    return fmt::format(R"({{"name":{},"rows":{},"bytes":{}}})", json_string(part.name),
                       part.num_rows, part.bytes);
  };
  const auto block_json = [](const MetaBlockInfo& block) {
    return fmt::format(R"({{"name":{},"bytes":{}}})", json_string(block.name), block.size);
  };
  std::string sort = "null";
  if (status.sort) {
    const std::string& versions = status.sort->version_column;
    sort = fmt::format(R"({{"columns":{},"comparator":{},"version_column":{}}})",
                       json_string(status.sort->to_string()), json_string(status.sort->comparator),
                       versions.empty() ? "null" : json_string(versions));
  }
  return fmt::format(
      R"({{"state":"{}","rows":{},"bytes":{},"schema":{},"sort":{},"columns":{},)"
      R"("groups":{},"parts":{},"meta_blocks":{}}})"
      "\n",
      table.state(), table.rows, table.info.bytes, json_string(status.schema.to_string()), sort,
      json_array(fields, column_json), json_array(table.info.groups, group_json),
      json_array(table.info.parts, part_json), json_array(status.meta_blocks, block_json));
}

}  // namespace

ExitCode run_info(CommandLine& line) {
  std::string table;
  bool json = false;
  Options options;
  line.argument("TABLE", table, "A table, open or closed");
  line.flag("--json", json, "Print one JSON object");
  line.threads(options);
  line.parse("zebra info orders.zebra");
  const Description description = describe(table, options);
  print(json ? as_json(description) : as_text(table, description));
  return kSuccess;
}

}  // namespace zebra::cli
