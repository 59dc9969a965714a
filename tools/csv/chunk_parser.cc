#include "tools/csv/chunk_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "zebra/error.h"
#include "zebra/text.h"

namespace zebra::cli {
namespace {

bool is_null(std::string_view text) { return text.data() == nullptr; }

void make_empty_null(std::span<std::string_view> texts) {
  for (std::string_view& text : texts) {
    if (text.empty()) text = {};
  }
}

// Empty if there is no problem.
std::string problem_with(const Type& type, Spelling spelling, std::string_view text) {
  std::string plain;
  if (!respell(spelling, text, plain)) {
    return fmt::format("{} is not written as '{}' says", quoted_for_message(text),
                       flag_for(spelling));
  }
  try {
    parse_value(type, plain);
    return "";
  } catch (const InvalidArgument& error) {
    return error.what();
  }
}

std::string explain(const Field& field, Spelling spelling, std::string_view text) {
  if (text.empty() && !field.nullable) return "the value is missing, and the column is NOT NULL";
  std::string problem = problem_with(field.type, spelling, text);
  if (problem.empty()) return "the file changed while it was read";
  if (spelling != Spelling::Plain) return problem;
  const char* lead = "; or give";
  for (const Spelling other :
       {Spelling::DecimalPoint, Spelling::DecimalComma, Spelling::DayFirst, Spelling::MonthFirst}) {
    if (!problem_with(field.type, other, text).empty()) continue;
    problem += fmt::format("{} '{}'", std::exchange(lead, " or"), flag_for(other));
  }
  return problem;
}

}  // namespace

Batch parse_rows(RowSplitter& rows, std::span<const size_t> sources, const ParsePlan& plan) {
  const auto accept = plan.guessed ? ColumnParser::Accept::Guessed : ColumnParser::Accept::Any;
  std::vector<ColumnParser> parsers;
  parsers.reserve(sources.size());
  for (const Field& field : plan.schema.fields) parsers.emplace_back(field.type, accept);
  Batch batch;
  Buffer respelled;
  while (rows.next_block()) {
    std::pair<size_t, size_t> refused(rows.rows(), 0);  // The first row, and its column.
    for (size_t i = 0; i < parsers.size(); ++i) {
      const Field& field = plan.schema.fields[i];
      std::span<std::string_view> texts = rows.column(sources[i]);
      const bool may_be_empty =
          field.type.has_text_offsets() || field.type == Type{.id = TypeId::FixedBytes};
      if (!may_be_empty && (!plan.guessed || rows.dialect().quotes_all)) make_empty_null(texts);
      if (!field.nullable) texts = {texts.begin(), std::ranges::find_if(texts, is_null)};
      texts = texts.first(respell_all(plan.spellings[i], texts, respelled));
      refused = std::min(refused, {parsers[i].append(texts), i});
    }
    if (const auto [row, i] = refused; row < rows.rows()) {
      if (plan.provisional) throw Misfit();
      const std::string_view text = rows.column(sources[i])[row];
      rows.fail(row, sources[i], explain(plan.schema.fields[i], plan.spellings[i], text));
    }
    if (batch.num_rows == 0) {
      const size_t expected = rows.expected_rows();
      for (ColumnParser& parser : parsers) parser.reserve(expected + expected / 16);
    }
    batch.num_rows += rows.rows();
  }
  batch.columns.reserve(parsers.size());
  for (ColumnParser& parser : parsers) batch.columns.push_back(std::move(parser).finish());
  return batch;
}

void survey_rows(RowSplitter& rows, std::span<const size_t> sources,
                 std::span<ColumnSurvey> columns) {
  while (rows.next_block()) {
    for (size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].settled()) continue;
      const std::span<std::string_view> texts = rows.column(sources[i]);
      if (rows.dialect().quotes_all) make_empty_null(texts);
      columns[i].add(texts);
    }
  }
}

}  // namespace zebra::cli
