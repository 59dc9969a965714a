#include "tools/cells/cell_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/cells/stored_rows.h"
#include "tools/failure.h"
#include "tools/json/json_rows.h"

namespace zebra::cli {
namespace {

using Lines = std::span<const std::string_view>;

enum Member : uint8_t { kRow, kFamily, kQualifier, kTimestamp, kValue };

const Field& cell_field() {
  static const Field field =
      Schema::parse(
          "cell:record(row:bytes NOT NULL, family:bytes NOT NULL, qualifier:bytes NOT NULL, "
          "timestamp:long NOT NULL, value:bytes NOT NULL) NOT NULL")
          .fields[0];
  return field;
}

bool is_utf8(std::string_view bytes) { return valid_utf8_prefix(bytes) == bytes.size(); }

// What keeps a cell out of any table; empty if nothing does.
std::string flaw_of(std::string_view family, const ReadCell& cell) {
  if (cell.timestamp < 0) return "the timestamp is negative";
  if (family.empty() && !(cell.qualifier.empty() && cell.value.empty()))
    return "the family is empty";
  return "";
}

// Calls `take(family, cell)` for each sound line. What it returns is the line's fault, if any.
template <typename Take>
std::vector<JsonFault> parse_cells(Lines lines, Column& texts, const Take& take) {
  ParsedJson parsed = parse_json(cell_field(), lines, ColumnParser::Accept::Any, SIZE_MAX);
  texts = std::move(parsed.values);
  const std::vector<Column>& members = texts.children;
  std::vector<JsonFault> faults;
  auto malformed = parsed.faults.begin();
  for (size_t line = 0, row = 0; line < lines.size(); ++line) {
    if (malformed != parsed.faults.end() && malformed->text == line) {
      faults.push_back(std::move(*malformed++));
      continue;
    }
    const ReadCell cell{members[kRow].text(row), members[kTimestamp].value<int64_t>(row),
                        ReadCell::kMarker, members[kQualifier].text(row),
                        members[kValue].text(row)};
    const std::string_view family = members[kFamily].text(row++);
    std::string problem = flaw_of(family, cell);
    if (problem.empty()) problem = take(family, cell);
    if (!problem.empty()) faults.push_back({.text = line, .problem = std::move(problem)});
  }
  return faults;
}

class CellFiles : public InputFiles {
 public:
  CellFiles(std::vector<Input> inputs, const InputOptions& options)
      : inputs_(std::move(inputs)), options_(options) {
    if (!options.schema) find_families(true);
    table_ = FamilyMaps::in(options.schema.value_or(table_.schema), options.settings);
  }

  const Schema& schema() const override { return table_.schema; }
  void complete(TableSettings& settings) const override { table_.complete(settings); }
  void settle_types() override {
    if (provisional_) find_families(false);
  }
  void read(size_t input, size_t threads, const std::function<void(Batch)>& take) const override;

 private:
  void find_families(bool from_first_lines);
  std::string place(std::string_view family, ReadCell& cell) const;

  std::vector<Input> inputs_;
  InputOptions options_;
  FamilyMaps table_;
  bool provisional_ = false;
};

void CellFiles::find_families(bool from_first_lines) {
  Families families;
  const auto survey = [&](Lines lines) {
    Families found;
    Column texts;
    auto faults = parse_cells(lines, texts, [&](std::string_view family, const ReadCell& cell) {
      auto known = found.find(family);
      if (known == found.end() && !is_utf8(family)) return "the family is not UTF-8";
      if (known == found.end()) known = found.emplace(family, true).first;
      known->second = known->second && is_utf8(cell.qualifier);
      return "";
    });
    return JsonOutcome{
        std::move(faults), [&families, found = std::move(found)] {
          for (const auto& [name, is_text] : found)
            families.try_emplace(name, true).first->second &= is_text;
          families.erase("");
          if (families.size() > kMostFamilies) {
            throw BadData(fmt::format("the cells have more than {} families", kMostFamilies));
          }
        }};
  };
  provisional_ = false;
  for (const Input& input : inputs_) {
    JsonReading reading{input.name(), options_.threads, SIZE_MAX, from_first_lines};
    if (options_.rejects != nullptr)
      reading.reject = [](const BadRow&) {};  // `read` meets it again.
    provisional_ |= !read_json_rows(input.open(), reading, survey);
  }
  table_ = FamilyMaps::of(families);
}

// Finds the cell's column. Returns why it has none, if it has none.
std::string CellFiles::place(std::string_view family, ReadCell& cell) const {
  if (family.empty()) return "";
  const auto known = table_.families.find(family);
  if (known != table_.families.end()) {
    cell.column = known->second;
    const Type& key = table_.schema.fields[cell.column].type.children[0].type.children[0].type;
    if (key.id == TypeId::Bytes || is_utf8(cell.qualifier)) return "";
  }
  if (provisional_) throw Misfit();
  return known == table_.families.end()
             ? "the table has no family " + quoted_for_message(family)
             : "the qualifier is not UTF-8, as its family's keys must be";
}

void CellFiles::read(size_t input, size_t threads, const std::function<void(Batch)>& take) const {
  const Input& file = inputs_[input];
  JsonReading reading{file.name(), threads};
  if (options_.rejects != nullptr) {
    reading.reject = [&](const BadRow& row) { options_.rejects->add(file.name(), row); };
  }
  StoredRows rows(table_);
  const auto deliver = [&](Batch batch) {
    if (batch.num_rows != 0) take(std::move(batch));
  };
  read_json_rows(provisional_ ? file.open() : file.open_last(), reading, [&](Lines lines) {
    const auto read = std::make_shared<ReadCells>();
    read->cells.reserve(lines.size());
    auto faults = parse_cells(lines, read->texts, [&](std::string_view family, ReadCell cell) {
      std::string problem = place(family, cell);
      if (problem.empty()) read->cells.push_back(cell);
      return problem;
    });
    return JsonOutcome{std::move(faults), [&, read] { deliver(rows.add(read)); }};
  });
  deliver(rows.finish());
}

}  // namespace

std::unique_ptr<InputFiles> open_cells(std::vector<Input> inputs, const InputOptions& options) {
  return std::make_unique<CellFiles>(std::move(inputs), options);
}

}  // namespace zebra::cli
