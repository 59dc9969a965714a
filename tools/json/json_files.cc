#include "tools/json/json_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/failure.h"
#include "tools/json/json_rows.h"

namespace zebra::cli {
namespace {

using Rows = std::span<const std::string_view>;

// A short row of a wide table takes far more memory than its text.
constexpr size_t kMostValuesAtOnce = size_t{1} << 20;

size_t values_in(const Type& type) {
  size_t values = type.is_nested() && !type.has_item_offsets() ? 0 : 1;
  for (size_t i = 0; i < type.children.size() && !type.has_item_offsets(); ++i) {
    values += values_in(type.children[i].type) * static_cast<size_t>(std::max(type.size, 1));
  }
  return values;
}

void note_json_texts(const Field& field, const std::string& path, std::vector<std::string>& notes) {
  if (holds_json(field)) {
    notes.push_back(fmt::format("{} is kept as JSON text, since no one type holds its values",
                                quoted_for_message(path)));
  }
  for (const Field& child : field.type.children) {
    note_json_texts(child, field.type.id == TypeId::Record ? path + '.' + child.name : path, notes);
  }
}

class JsonFiles : public InputFiles {
 public:
  JsonFiles(std::vector<Input> inputs, const InputOptions& options);

  const Schema& schema() const override { return schema_; }
  void settle_types() override {
    if (provisional_) guess_types(false);
  }
  void read(size_t input, size_t threads, const std::function<void(Batch)>& take) const override;
  std::vector<std::string> notes() const override;

 private:
  void guess_types(bool from_first_rows);
  bool rows_are_maps() const { return row_.type.id == TypeId::Map; }

  std::vector<Input> inputs_;
  Rejects* rejects_;
  size_t threads_;
  bool guessed_;
  bool provisional_ = false;
  Schema schema_;
  Field row_{.name = "value", .nullable = false};
};

JsonFiles::JsonFiles(std::vector<Input> inputs, const InputOptions& options)
    : inputs_(std::move(inputs)),
      rejects_(options.rejects),
      threads_(options.threads),
      guessed_(!options.schema) {
  if (options.schema) {
    schema_ = *options.schema;
    row_.type = {.id = TypeId::Record, .children = schema_.fields};
  } else {
    guess_types(true);
  }
}

void JsonFiles::guess_types(bool from_first_rows) {
  JsonGuess guess;
  const auto survey = [&](Rows rows) {
    auto found = std::make_shared<JsonGuess>();
    std::vector<JsonFault> faults = found->add(rows);
    return JsonOutcome{std::move(faults), [&guess, found] { guess.add(*found); }};
  };
  provisional_ = false;
  for (const Input& input : inputs_) {
    JsonReading reading{input.name(), threads_, SIZE_MAX, from_first_rows};
    if (rejects_ != nullptr) reading.reject = [](const BadRow&) {};  // `read` will meet it again.
    provisional_ |= !read_json_rows(input.open(), reading, survey);
  }
  if (guess.empty() && provisional_) return guess_types(false);
  if (guess.empty()) {
    throw BadData(
        fmt::format("{} has no row to take the columns from; give --schema", inputs_[0].name()));
  }
  row_.type = guess.type();
  schema_.fields = rows_are_maps() ? std::vector{row_} : row_.type.children;
}

void JsonFiles::read(size_t input, size_t threads, const std::function<void(Batch)>& take) const {
  const Input& file = inputs_[input];
  JsonReading reading{file.name(), threads, kMostValuesAtOnce / values_in(row_.type) + 1};
  if (rejects_ != nullptr) {
    reading.reject = [&](const BadRow& row) { rejects_->add(file.name(), row); };
  }
  const auto accept = guessed_ ? ColumnParser::Accept::Guessed : ColumnParser::Accept::Any;
  read_json_rows(provisional_ ? file.open() : file.open_last(), reading, [&](Rows rows) {
    ParsedJson parsed = parse_json(row_, rows, accept, rejects_ != nullptr ? SIZE_MAX : 1);
    if (provisional_ && !std::ranges::all_of(parsed.faults, &JsonFault::is_malformed)) {
      throw Misfit();
    }
    auto batch = std::make_shared<Batch>(parsed.values.length);
    if (rows_are_maps()) {
      batch->columns.push_back(std::move(parsed.values));
    } else {
      batch->columns = std::move(parsed.values.children);
    }
    const auto deliver = [&take, batch] {
      if (batch->num_rows != 0) take(std::move(*batch));
    };
    return JsonOutcome{std::move(parsed.faults), deliver};
  });
}

std::vector<std::string> JsonFiles::notes() const {
  std::vector<std::string> notes;
  if (!guessed_) return notes;
  if (rows_are_maps()) {
    notes.emplace_back("the rows have too few keys in common for columns, so each is one map");
  }
  for (const Field& field : schema_.fields) note_json_texts(field, field.name, notes);
  return notes;
}

}  // namespace

std::unique_ptr<InputFiles> open_json(std::vector<Input> inputs, const InputOptions& options) {
  return std::make_unique<JsonFiles>(std::move(inputs), options);
}

}  // namespace zebra::cli
