#include "reader/where/where.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "zebra/error.h"

// The form of bound conditions, and the refusals. Their answers are held against DuckDB's in
// tests/python/test_where.py.

namespace zebra {
namespace {

using testing::HasSubstr;

const Schema& schema() {
  static const Schema kSchema =
      Schema::parse("i:int8, n:long, h:float16, d:decimal(5,2), s:string, date:date, b:bool");
  return kSchema;
}

// Ranges as `column[low,high]...`, and the size of a junction.
std::string show(const Condition& condition) {
  if (const auto* all = std::get_if<AllOf>(&condition.node))
    return fmt::format("all of {}", all->terms.size());
  if (const auto* any = std::get_if<AnyOf>(&condition.node))
    return fmt::format("any of {}", any->terms.size());
  const auto& [column, test] = std::get<ColumnTest>(condition.node);
  std::string text = schema().fields[column].name;
  if (const auto* ordinals = std::get_if<InOrdinalRanges>(&test)) {
    for (const auto& [low, high] : ordinals->ranges) text += fmt::format("[{},{}]", low, high);
  } else if (const auto* texts = std::get_if<InTextRanges>(&test)) {
    for (const auto& [low, high] : texts->ranges) text += "[" + low + "," + high.value_or("") + ")";
  }
  return text;
}

std::string bound(std::string_view text) {
  try {
    return show(bind_where(text, {schema(), PartLayout(schema())}));
  } catch (const InvalidArgument& error) {
    return error.what();
  }
}

TEST(Where, MergesTestsOnOneColumn) {
  EXPECT_EQ(bound("i > 1 AND (i <= 9 AND NOT i = 5)"), "i[2,4][6,9]");
  EXPECT_EQ(bound("i IN (3, 1, 2, 2, 7, 1000) OR 100.5 < i"), "i[1,3][7,7][101,127]");
  EXPECT_EQ(bound("d NOT BETWEEN 0.055 AND 0.07 AND d BETWEEN 0 AND 1"), "d[0,5][8,100]");
  EXPECT_EQ(bound("s LIKE 'ab%' OR s LIKE 'ac%%' OR s >= 'x'"), "s[ab,ad)[x,)");
  EXPECT_EQ(bound("date >= DATE '1970-01-02' AND b AND date < '1970-02-01'"), "all of 2");
}

TEST(Where, FoldsConstants) {
  EXPECT_EQ(bound(" "), "all of 0");
  EXPECT_EQ(bound("1 = 1 AND b"), "b[1,1]");
  EXPECT_EQ(bound("b OR TRUE"), "all of 0");
  EXPECT_EQ(bound("b AND i > 5 AND i < 3"), "any of 0");
  EXPECT_EQ(bound("i NOT IN (1, NULL)"), "any of 0");
}

TEST(Where, TakesBothZerosAndEveryNaN) {
  EXPECT_EQ(bound("h = 0"), "h[-1,0]");
  EXPECT_EQ(bound("h = 'nan'"), "h[-32768,-31746][31745,32767]");
  EXPECT_EQ(bound("h > 100000"), "h[-32768,-31746][31744,32767]");
  EXPECT_EQ(bound("h < -1"), "h[-31745,-15362]");
}

TEST(Where, TakesLongListsAndBoundsDepth) {
  std::string list = "n IN (0";
  for (int i = 100'000; i > 0; --i) list += fmt::format(",{}", i);
  EXPECT_EQ(bound(list + ")"), "n[0,100000]");
  EXPECT_EQ(bound(std::string(256, '(') + "b" + std::string(256, ')')), "b[1,1]");
  EXPECT_THAT(bound(std::string(100'000, '(')), HasSubstr("nest more than 256 deep"));
}

TEST(Where, RefusesWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"dat = 1", "column 1: unknown column 'dat'; did you mean 'date'?"},
      {"s = \"Ada\"", "unknown column 'Ada' (a value goes in single quotes)"},
      {"i =", "expected a column or a value, found the end"},
      {"i", "expected a comparison"},
      {"i = 1 n = 2", "expected AND, OR or the end"},
      {"(i = 1", "expected AND, OR or ')'"},
      {"i IN (1 2)", "expected ',' or ')'"},
      {"s = 5", "put the value in single quotes"},
      {"date > 2020-01-01", "put the value in single quotes"},
      {"date = '2020-02-30'", "column 8: for the date column 'date'"},
      {"date < '2020-01-01 10:00:00'", "finer than the column"},
      {"i = '1.5'", "finer than the column"},
      {"s = i", "cannot compare the string column 's' with the int8 column 'i'"},
      {"i LIKE '1%'", "LIKE needs a string column"},
      {"s LIKE 'a!' ESCAPE '!'", "ends with its escape"},
      {"lower(s) = 'a'", "cannot call functions"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(bound(text), HasSubstr(message));
}

}  // namespace
}  // namespace zebra
