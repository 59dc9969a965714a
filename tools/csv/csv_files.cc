#include "tools/csv/csv_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/csv/csv_file.h"
#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostFilesSampled = 8;  // Or many small files would all be read twice.

Spelling spelling_for(const Type& type, const CsvOptions& options) {
  if (type.id >= TypeId::Int8 && type.id <= TypeId::Decimal && !options.decimal_mark.empty()) {
    return options.decimal_mark == "," ? Spelling::DecimalComma : Spelling::DecimalPoint;
  }
  if ((type.id == TypeId::Date || type.id == TypeId::Timestamp) && !options.date_order.empty()) {
    return options.date_order == "dmy" ? Spelling::DayFirst : Spelling::MonthFirst;
  }
  return Spelling::Plain;
}

class CsvFiles : public InputFiles {
 public:
  CsvFiles(std::vector<Input> inputs, const InputOptions& options);

  const Schema& schema() const override { return plan_.schema; }
  void settle_types() final;
  void read(size_t input, size_t threads, const std::function<void(Batch)>& take) const override {
    file_notes_[input] = files_[input].parse(plan_, threads, take);
  }
  std::vector<std::string> notes() const override;

 private:
  void follow_schema(const Schema& schema);
  void guess_types();
  void drop_spare_columns(const CsvFile& first);
  bool choose();

  CsvOptions options_;
  size_t threads_;
  std::vector<CsvFile> files_;
  std::vector<ColumnSurvey> surveys_;
  ParsePlan plan_;
  std::vector<std::string> notes_;
  mutable std::vector<std::vector<std::string>> file_notes_;
};

CsvFiles::CsvFiles(std::vector<Input> inputs, const InputOptions& options)
    : options_(options.csv), threads_(options.threads), file_notes_(inputs.size()) {
  const std::optional<Schema>& schema = options.schema;
  files_.reserve(inputs.size());
  for (Input& input : inputs) files_.emplace_back(std::move(input), options);
  // It is also what a pipe gives when the program before it fails.
  if (std::ranges::all_of(files_, &CsvFile::empty) && !(schema && options_.header == false)) {
    throw BadData(fmt::format("{} is empty; if it is meant to be, give {}--no-header",
                              files_[0].name(), schema ? "" : "--schema and "));
  }
  if (schema) {
    follow_schema(*schema);
  } else {
    guess_types();
  }
  for (size_t i = 0; i < files_.size(); ++i) file_notes_[i] = files_[i].notes({});
}

void CsvFiles::follow_schema(const Schema& schema) {
  plan_.schema = schema;
  std::vector<std::string> names;
  for (const Field& field : schema.fields) {
    names.push_back(field.name);
    plan_.spellings.push_back(spelling_for(field.type, options_));
  }
  for (CsvFile& file : files_) file.match(names, "the schema");
}

void CsvFiles::guess_types() {
  const auto first = std::ranges::find_if_not(files_, &CsvFile::empty);
  const std::vector<std::string>& names = first->layout().names;
  surveys_.resize(names.size());
  plan_.guessed = true;
  const size_t step = (files_.size() + kMostFilesSampled - 1) / kMostFilesSampled;
  for (size_t i = 0; i < files_.size(); ++i) {
    files_[i].match(names, first->name());
    if (i % step != 0 || !files_[i].survey(CsvFile::Reach::FirstRows, surveys_, 1)) {
      plan_.provisional = true;
    }
  }
  for (const CsvFile& file : files_) {
    if (plan_.provisional) file.survey(CsvFile::Reach::FirstValues, surveys_, threads_);
  }
  drop_spare_columns(*first);
  if (!choose()) settle_types();
}

// Spreadsheets save columns that were once used, and some programs end each row in a delimiter.
void CsvFiles::drop_spare_columns(const CsvFile& first) {
  const Layout& layout = first.layout();
  std::vector<std::string> names;
  std::vector<ColumnSurvey> surveys;
  const bool has_names = layout.has_header && layout.nameless.size() < layout.names.size();
  for (size_t i = 0; i < layout.names.size(); ++i) {
    if (has_names && surveys_[i].empty() && std::ranges::binary_search(layout.nameless, i))
      continue;
    names.push_back(layout.names[i]);
    surveys.push_back(std::move(surveys_[i]));
    plan_.schema.fields.push_back({.name = names.back()});
  }
  surveys_ = std::move(surveys);
  if (names.size() == layout.names.size()) return;
  for (CsvFile& file : files_) file.match(names, first.name());
}

// Returns false if any choice is doubtful.
bool CsvFiles::choose() {
  const bool semicolons = std::ranges::any_of(
      files_, [](const CsvFile& file) { return file.layout().dialect.delimiter == ';'; });
  const std::vector<ColumnChoice> choices = choose_types(surveys_, options_, semicolons);
  plan_.spellings.clear();
  notes_.clear();
  for (size_t i = 0; i < choices.size(); ++i) {
    Field& field = plan_.schema.fields[i];
    field.type = choices[i].type;
    plan_.spellings.push_back(choices[i].spelling);
    if (choices[i].note.empty()) continue;
    notes_.push_back(fmt::format("column {} is kept as text: {}", quoted_for_message(field.name),
                                 surveys_[i].odd_value() == field.name
                                     ? "the header is repeated among the rows"
                                     : choices[i].note));
  }
  return std::ranges::none_of(choices, &ColumnChoice::doubtful);
}

void CsvFiles::settle_types() {
  if (!std::exchange(plan_.provisional, false)) return;
  for (const CsvFile& file : files_) file.survey(CsvFile::Reach::AllRows, surveys_, threads_);
  choose();
}

std::vector<std::string> CsvFiles::notes() const {
  std::vector<std::string> notes;
  for (size_t i = 0; i < files_.size(); ++i) {
    for (const std::string& note : file_notes_[i]) notes.push_back(files_[i].name() + ": " + note);
  }
  notes.insert(notes.end(), notes_.begin(), notes_.end());
  return notes;
}

}  // namespace

std::unique_ptr<InputFiles> open_csv(std::vector<Input> inputs, const InputOptions& options) {
  return std::make_unique<CsvFiles>(std::move(inputs), options);
}

}  // namespace zebra::cli
