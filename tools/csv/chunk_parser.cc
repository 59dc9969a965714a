#include "tools/csv/chunk_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/csv/footer.h"
#include "tools/csv/near_miss.h"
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
std::string problem_with(const Type& type, Spelling spelling, int first_year,
                         std::string_view text) {
  std::string plain;
  if (!respell(spelling, first_year, text, plain)) {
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

std::string explain(const Field& field, Spelling spelling, int first_year, std::string_view text) {
  if (text.empty() && !field.nullable) return "the value is missing, and the column is NOT NULL";
  std::string problem = problem_with(field.type, spelling, first_year, text);
  if (problem.empty()) return "the file changed while it was read";
  if (const std::string why = near_miss(text); !why.empty()) return problem + "; " + why;
  if (spelling != Spelling::Plain) return problem;
  const char* lead = "; or give";
  for (const Spelling other :
       {Spelling::DecimalPoint, Spelling::DecimalComma, Spelling::DayFirst, Spelling::MonthFirst}) {
    if (!problem_with(field.type, other, first_year, text).empty()) continue;
    problem += fmt::format("{} '{}'", std::exchange(lead, " or"), flag_for(other));
  }
  return problem;
}

bool is_empty_text(std::string_view text) { return text.empty() && !is_null(text); }

void check_spare(RowSplitter& rows, size_t column) {
  const std::span<std::string_view> texts = rows.column(column);
  const auto value = std::ranges::find_if_not(texts, &std::string_view::empty);
  if (value == texts.end()) return;
  rows.fail(static_cast<size_t>(value - texts.begin()), column,
            quoted_for_message(*value) + " stands in a column that the table does not have");
}

}  // namespace

ParsedRows parse_rows(RowSplitter& rows, const ColumnMap& map, const ParsePlan& plan) {
  const std::vector<size_t>& sources = map.sources;
  const Dialect& dialect = rows.dialect();
  const auto accept = plan.guessed ? ColumnParser::Accept::Guessed : ColumnParser::Accept::Any;
  std::vector<ColumnParser> parsers;
  parsers.reserve(sources.size());
  for (const Field& field : plan.schema.fields) parsers.emplace_back(field.type, accept);
  Batch batch;
  Remarks remarks;
  std::string_view last_row;
  Buffer respelled;
  while (rows.next_block()) {
    std::pair<size_t, size_t> refused(rows.rows(), 0);  // The first row, and its column.
    for (size_t i = 0; i < parsers.size(); ++i) {
      const Field& field = plan.schema.fields[i];
      std::span<std::string_view> texts = rows.column(sources[i]);
      const bool may_be_empty =
          field.type.has_text_offsets() || field.type == Type{.id = TypeId::FixedBytes};
      if (!may_be_empty && (!plan.guessed || dialect.quotes_all)) make_empty_null(texts);
      if (dialect.quotes_all && !remarks.quoted_empty &&
          std::ranges::any_of(texts, is_empty_text)) {
        remarks.quoted_empty = sources[i];
      }
      if (!field.nullable) texts = {texts.begin(), std::ranges::find_if(texts, is_null)};
      texts = texts.first(respell_all(plan.spellings[i], dialect.first_year, texts, respelled));
      refused = std::min(refused, {parsers[i].append(texts), i});
    }
    if (const auto [row, i] = refused; row < rows.rows()) {
      if (plan.provisional) throw Misfit();
      const std::string_view text = rows.column(sources[i])[row];
      rows.fail(row, sources[i],
                explain(plan.schema.fields[i], plan.spellings[i], dialect.first_year, text));
    }
    for (const size_t column : map.spare) check_spare(rows, column);
    remarks.empty_rows += rows.count_empty_rows();
    last_row = rows.last_row();
    if (batch.num_rows == 0) {
      const size_t expected = rows.expected_rows();
      for (ColumnParser& parser : parsers) parser.reserve(expected + expected / 16);
    }
    batch.num_rows += rows.rows();
  }
  batch.columns.reserve(parsers.size());
  for (ColumnParser& parser : parsers) batch.columns.push_back(std::move(parser).finish());
  remarks.total_label = total_label(last_row, dialect.delimiter);
  return {std::move(batch), std::move(remarks)};
}

void survey_rows(RowSplitter& rows, std::span<const size_t> sources,
                 std::span<ColumnSurvey> columns) {
  while (rows.next_block()) {
    for (size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].settled()) continue;
      const std::span<std::string_view> texts = rows.column(sources[i]);
      if (rows.dialect().quotes_all) make_empty_null(texts);
      columns[i].add(texts, rows.dialect().first_year);
    }
  }
}

}  // namespace zebra::cli
