#include "tools/csv/csv_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/failure.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

constexpr size_t kMostNotes = 20;

Spelling spelling_for(const Type& type, const CsvOptions& options) {
  if (type.id >= TypeId::Int8 && type.id <= TypeId::Decimal && !options.decimal_mark.empty()) {
    return options.decimal_mark == "," ? Spelling::DecimalComma : Spelling::DecimalPoint;
  }
  if ((type.id == TypeId::Date || type.id == TypeId::Timestamp) && !options.date_order.empty()) {
    return options.date_order == "dmy" ? Spelling::DayFirst : Spelling::MonthFirst;
  }
  return Spelling::Plain;
}

}  // namespace

CsvFlags::CsvFlags(CommandLine& line) {
  line.option("-d,--delimiter", "CHAR", delimiter_,
              "One character, or tab; by default , ; | or tab");
  line.flag("--header", options_.header, true, "The first row holds names");
  line.flag("--no-header", options_.header, false, "The first row holds data");
  line.number("--skip", options_.skip, "Pass over N lines at the top of each file");
  line.flag("--no-quotes", no_quotes_, "Take \" as ordinary text");
  line.repeated("--null", "TEXT", options_.nulls, "Read TEXT as null; may be repeated");
  line.choice("--decimal", {".", ","}, options_.decimal_mark,
              "The decimal mark; the other groups thousands");
  line.choice("--dates", {"dmy", "mdy"}, options_.date_order,
              "The order in dates such as 01/02/2024");
  line.option("--encoding", "NAME", options_.encoding, "As iconv names it; by default UTF-8");
}

CsvOptions CsvFlags::options() const {
  CsvOptions options = options_;
  options.has_quotes = !no_quotes_;
  if (!delimiter_) return options;
  const std::string text = *delimiter_ == "tab" || *delimiter_ == "\\t" ? "\t" : *delimiter_;
  if (text.size() != 1 || text == "\"" || is_line_end(text[0]) || (text[0] & 0x80) != 0) {
    throw InvalidArgument(
        "--delimiter takes tab, or one ASCII character that is no quote or line end");
  }
  options.delimiter = text[0];
  return options;
}

CsvFiles::CsvFiles(const std::vector<std::string>& paths, CsvOptions options,
                   const std::optional<Schema>& schema, size_t threads)
    : options_(std::move(options)), threads_(threads) {
  if (std::ranges::count(paths, "-") > 1) throw InvalidArgument("standard input is named twice");
  files_.reserve(paths.size());
  for (const std::string& path : paths)
    files_.emplace_back(path, options_, schema ? &*schema : nullptr);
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
  for (const std::string& name : names) plan_.schema.fields.push_back({.name = name});
  surveys_.resize(names.size());
  plan_.guessed = true;
  for (CsvFile& file : files_) {
    file.match(names, first->name());
    if (!file.sample(surveys_)) plan_.provisional = true;
  }
  if (!choose()) settle_types();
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
                                 choices[i].note));
  }
  return std::ranges::none_of(choices, &ColumnChoice::doubtful);
}

void CsvFiles::settle_types() {
  if (!std::exchange(plan_.provisional, false)) return;
  for (const CsvFile& file : files_) file.survey(surveys_, threads_);
  choose();
}

void CsvFiles::read(size_t file, size_t threads, const std::function<void(Batch)>& take) const {
  try {
    files_[file].parse(plan_, threads, take);
  } catch (const InvalidArgument& error) {
    throw BadData(fmt::format("{}: {}", files_[file].name(), error.what()));
  }
}

void CsvFiles::tell_notes() const {
  std::vector<std::string> notes = notes_;
  for (const CsvFile& file : files_) {
    for (const std::string& note : file.layout().notes) notes.push_back(file.name() + ": " + note);
  }
  for (size_t i = 0; i < std::min(notes.size(), kMostNotes); ++i) tell("note: " + notes[i]);
  if (notes.size() > kMostNotes) tell(fmt::format("and {} more notes", notes.size() - kMostNotes));
}

}  // namespace zebra::cli
