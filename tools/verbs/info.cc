#include "zebra/info.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "tools/io/output.h"
#include "tools/output/amounts.h"
#include "tools/output/grid.h"
#include "tools/output/json.h"
#include "tools/verbs/info_columns.h"
#include "tools/verbs/verbs.h"
#include "zebra/glob.h"
#include "zebra/reader.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostPartsShown = 20;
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
    const BasicTable::Reader reader(table, options);
    described.info = reader.info();
    described.status.schema = reader.schema();  // What is dropped can be null.
  } else {
    for (const InserterStatus& inserter : described.status.inserters) {
      described.info.parts.push_back({inserter.name, inserter.num_rows, inserter.bytes});
      described.info.bytes += inserter.bytes;
    }
  }
  for (const PartInfo& part : described.info.parts) described.rows += part.num_rows;
  return described;
}

std::vector<std::string> contents_of(const GroupInfo& group, const Schema& schema) {
  std::vector<std::string> names;
  names.reserve(group.columns.size());
  for (const size_t column : group.columns) names.push_back(schema.fields[column].name);
  names.insert(names.end(), group.pieces.begin(), group.pieces.end());
  return names;
}

// The expected parts of an open table that have not been committed.
std::vector<std::string> missing_parts(const TableStatus& status) {
  std::set<std::string_view> committed;
  for (const InserterStatus& inserter : status.inserters) committed.insert(inserter.name);
  std::vector<std::string> missing = status.expected.names;
  std::erase_if(missing, [&](const std::string& name) { return committed.contains(name); });
  return missing;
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

std::string heading(const std::string& path, const Description& table) {
  const TableStatus& status = table.status;
  std::string text = fmt::format(
      "{}: {}, {} in {}, {}\n", printable(path), table.state(), counted(table.rows, "row"),
      counted(table.info.parts.size(), "part"), in_bytes(table.info.bytes));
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
  if (const std::vector<std::string> missing = missing_parts(status); !missing.empty()) {
    const auto shown = std::span(missing).first(std::min(missing.size(), kMostPartsShown));
    text += printable(fmt::format("missing: {}{}", fmt::join(shown, ", "),
                                  shown.size() < missing.size() ? ", ..." : "")) +
            "\n";
  }
  for (const std::string& loss : table.info.losses) text += "salvaged: " + printable(loss) + "\n";
  return text;
}

std::string as_text(const std::string& path, const Description& table) {
  const TableStatus& status = table.status;
  const std::span<const PartInfo> parts = table.info.parts;
  std::string text = heading(path, table) + "\n" + columns_text(status.schema, table.info.columns);
  text +=
      section("llrl", {"group", "codec", "size", "columns"}, table.info.groups,
              [&](const GroupInfo& group) {
                const auto names = contents_of(group, status.schema);
                return std::vector<std::string>{
                    group.name, group.codec, group.dropped ? "dropped" : in_bytes(group.bytes),
                    table.info.groups.size() == 1 ? "all" : fmt::to_string(fmt::join(names, ", "))};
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

std::string as_json(const std::string& path, const Description& table) {
  const TableStatus& status = table.status;
  const auto group_json = [&](const GroupInfo& group) {
    return fmt::format(
        R"({{"name":{},"codec":{},"versions":{},"dropped":{},"bytes":{},"columns":{}}})",
        json_string(group.name), json_string(group.codec), group.versions, group.dropped,
        group.bytes, json_array(contents_of(group, status.schema), json_string));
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
      R"({{"table":{},"state":"{}","rows":{},"bytes":{},"schema":{},"sort":{},"columns":{},)"
      R"("groups":{},"parts":{},"meta_blocks":{},"missing_parts":{},"losses":{}}})"
      "\n",
      json_string(path), table.state(), table.rows, table.info.bytes,
      json_string(status.schema.to_string()), sort,
      columns_json(status.schema.fields, table.info.columns),
      json_array(table.info.groups, group_json), json_array(table.info.parts, part_json),
      json_array(status.meta_blocks, block_json), json_array(missing_parts(status), json_string),
      json_array(table.info.losses, json_string));
}

}  // namespace

ExitCode run_info(CommandLine& line) {
  std::vector<std::string> tables;
  bool json = false;
  Options options;
  line.arguments("TABLE", tables, "Tables or globs, open or closed; each is shown by itself");
  line.flag("--json", json, "Print a line of JSON for each table");
  line.threads(options);
  line.parse("zebra info orders.zebra");
  const char* gap = "";
  for (const std::string& table : expand_globs(tables)) {
    const Description description = describe(table, options);
    print(json ? as_json(table, description)
               : std::exchange(gap, "\n") + as_text(table, description));
  }
  return kSuccess;
}

}  // namespace zebra::cli
