#include <cmath>
#include <limits>

#include "tests/support/table_fixture.h"
#include "zebra/text.h"

namespace zebra::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// What a table of one column reads back for `value`, or "refused".
std::string stored(const std::string& type, const Value& value, bool check_type = true) {
  const MemoryTable table;
  Writer writer(table.path, "c:" + type, "", table.options);
  TableInserter inserter = writer.get_inserter("a", false, check_type);
  try {
    inserter.insert({value});
  } catch (const InvalidArgument& error) {
    EXPECT_THAT(error.what(), testing::ContainsRegex("column 'c['.]"));
    return "refused";
  }
  inserter.close();
  writer.close();
  return table.rows().at(0);
}

TEST(Values, AreCheckedAtEveryLevel) {
  EXPECT_EQ(stored("record(x:float, l:list(int8))", Value::record({1, Value::list({2, nullptr})})),
            R"({"x":1.0,"l":[2,null]})");
  EXPECT_EQ(stored("map(int, list(bytes))", Value::map({{7, Value::list({"\xFF"})}, {7, {}}})),
            R"({"7":["\\xFF"],"7":null})");
  EXPECT_EQ(stored("list(int)", Value::list({})), "[]");
  EXPECT_EQ(stored("list(float)", Value::list({0.1}), false), "[0.1]");
  EXPECT_EQ(stored("list(float)", Value::list({0.5, 0.1})), "refused");
  EXPECT_EQ(stored("list(int NOT NULL)", Value::list({1, nullptr})), "refused");
  EXPECT_EQ(stored("list(int, 2)", Value::list({1})), "refused");
  EXPECT_EQ(stored("map", Value::map({{"a", "b"}, {"c", 1}})), "refused");
  EXPECT_EQ(stored("record(x:int)", Value::list({1})), "refused");
  EXPECT_EQ(stored("int", Value::record({1})), "refused");
}

TEST_F(TableTest, ANestedBatchIsChecked) {
  Writer writer(path, "c:list(record(s:string NOT NULL))", "", options);
  TableInserter inserter = writer.get_inserter("a");
  const auto insert = [&](const std::function<void(Column&)>& spoil) {
    Batch batch{.num_rows = 1};
    batch.columns.push_back(parse_value(writer.schema().fields[0].type, R"([{"s":"ab"},null])"));
    spoil(batch.columns[0]);
    inserter.insert(std::move(batch));
  };
  const auto refusal = [&](const std::function<void(Column&)>& spoil) {
    return message_of<InvalidArgument>([&] { insert(spoil); });
  };
  EXPECT_THAT(refusal([](Column& c) { c.children.clear(); }), HasSubstr("its children"));
  EXPECT_THAT(refusal([](Column& c) { c.offsets.as<int32_t>()[1] = 3; }), HasSubstr("offsets"));
  EXPECT_THAT(refusal([](Column& c) { c.children[0].null_count = 0; }), HasSubstr("NOT NULL"));
  EXPECT_THAT(refusal([](Column& c) { *c.children[0].children[0].values.data() = 0xFF; }),
              HasSubstr("UTF-8"));
  insert([](Column&) {});
  inserter.close();
  writer.close();
  EXPECT_EQ(rows(), Texts{R"([{"s":"ab"},null])"});
}

TEST(Values, FitExactlyOrAreRefused) {
  constexpr int64_t kOdd = (int64_t{1} << 53) + 1;
  const std::tuple<const char*, Value, const char*> cases[] = {
      {"int8", -128, "-128"},
      {"int8", 128, "refused"},
      {"uint8", -1, "refused"},
      {"uint64", UINT64_MAX, "18446744073709551615"},
      {"long", UINT64_MAX, "refused"},
      {"long", INT64_MIN, "-9223372036854775808"},
      {"int", 2.0, "refused"},
      {"int", true, "refused"},
      {"int", "7", "refused"},
      {"int", Decimal{700, 2}, "7"},
      {"int", Decimal{701, 2}, "refused"},
      {"int", std::optional<int>(), "null"},
      {"int NOT NULL", nullptr, "refused"},
      {"bool", true, "true"},
      {"bool", 1, "refused"},
      {"double", 3, "3.0"},
      {"double", kOdd, "refused"},
      {"double", Decimal{-125, 2}, "-1.25"},
      {"double", Decimal{1, 1}, "refused"},
      {"double", -0.0, "-0.0"},
      {"float", 0.1F, "0.1"},
      {"float", 0.1, "refused"},
      {"float", NAN, "nan"},
      {"float16", 1.5, "1.5"},
      {"decimal(4,2)", 99, "99.00"},
      {"decimal(4,2)", 100, "refused"},
      {"decimal(4,2)", Decimal{-9999, 2}, "-99.99"},
      {"decimal(4,2)", Decimal{5, 1}, "0.50"},
      {"decimal(38,38)", INT64_MAX, "refused"},
      {"decimal(4,2)", Decimal{1, INT32_MIN}, "refused"},
      {"decimal(4,2)", 0.5, "refused"},
      {"date", 1, "1970-01-02"},
      {"time(s)", 86'399, "23:59:59"},
      {"time(s)", 86'400, "refused"},
      {"string", "é", "é"},
      {"string", "\xFF", "refused"},
      {"string", 1, "refused"},
      {"bytes", "\xFF", "\\xFF"},
      {"bytes(2)", "ab", "ab"},
      {"bytes(2)", "abc", "refused"},
      {"null", nullptr, "null"},
      {"null", 0, "refused"}};
  for (const auto& [type, value, expected] : cases)
    EXPECT_EQ(stored(type, value), expected) << type;
}

TEST(Values, AreCheckedForUtf8AtEveryByte) {
  for (size_t size = 1; size < 20; ++size) {
    const std::string text = std::string("abcdefghijklmnopqrstuvwxyz").substr(0, size);
    EXPECT_EQ(stored("string", text), text);
    for (size_t at = 0; at < size; ++at) {
      EXPECT_EQ(stored("string", std::string(text).replace(at, 1, "\x80")), "refused");
    }
  }
}

TEST(Values, WithoutCheckTypeOnlyFloatsAreMoreLenient) {
  EXPECT_EQ(stored("float", 0.1, false), "0.1");
  EXPECT_EQ(stored("double", Decimal{1, 1}, false), "0.1");
  EXPECT_EQ(stored("float", 1e300, false), "refused");
  EXPECT_EQ(stored("int8", 300, false), "refused");
  EXPECT_EQ(stored("string", "\xFF", false), "refused");
}

TEST_F(TableTest, ARefusedRowLeavesNoTraceInAnyGroup) {
  Writer writer(path, "s:string, n:int8, b:bool, last:long", "[s]; [n, b]", options);
  TableInserter inserter = writer.get_inserter("a");
  Texts expected;
  for (int i = 0; i < 60'000; ++i) {
    if (i % 997 == 0) {
      EXPECT_THROW(inserter.insert({"junk", nullptr, true, "no"}), InvalidArgument);
      EXPECT_THROW(inserter.insert({nullptr, 1, nullptr, 1.5}), InvalidArgument);
      EXPECT_THROW(inserter.insert({"short"}), InvalidArgument);
    }
    const std::string text = std::to_string(i);
    inserter.insert({i % 3 == 0 ? Value() : Value(text), -(i % 100), i % 2 == 0, i});
    expected.push_back((i % 3 == 0 ? "null" : text) + "|" + std::to_string(-(i % 100)) +
                       (i % 2 == 0 ? "|true|" : "|false|") + text);
  }
  inserter.close();
  writer.close();
  EXPECT_EQ(rows(), expected);
}

// Inserts one row as an Arrow batch of `schema_text`.
void insert_arrow(TableInserter& inserter, const std::string& schema_text, const Texts& values) {
  const Schema schema = Schema::parse(schema_text);
  Batch batch{.num_rows = 1};
  for (size_t i = 0; i < values.size(); ++i) {
    batch.columns.push_back(parse_value(schema.fields[i].type, values[i]));
  }
  ArrowHandle<ArrowSchema> arrow_schema;
  ArrowHandle<ArrowArray> array;
  export_schema(schema, arrow_schema.get());
  export_batch(schema, std::move(batch), array.get());
  inserter.insert(*arrow_schema, array.get());
}

TEST_F(TableTest, RowsAndBatchesMixInOrderAndBatchesAreWidened) {
  Writer writer(path, "k:int, x:double, s:bytes", "", "k", "", options);
  TableInserter inserter = writer.get_inserter("a");
  inserter.insert({1, 1, "row"});
  insert_arrow(inserter, "k:int, x:double, s:bytes", {"2", "2", "same"});
  insert_arrow(inserter, "k:long, x:int8, s:string", {"3", "3", "other"});
  EXPECT_THAT(message_of<InvalidArgument>([&] { inserter.insert({2, 0, ""}); }),
              AllOf(HasSubstr("(k=2)"), HasSubstr("(k=3)")));
  inserter.insert({4, 4, "row"});
  EXPECT_THROW(insert_arrow(inserter, "k:int, x:double, s", {"3", "0", ""}), InvalidArgument);
  EXPECT_THROW(insert_arrow(inserter, "k:long, x:double, s", {"9999999999", "0", ""}),
               InvalidArgument);
  EXPECT_THROW(insert_arrow(inserter, "j:long, x:double, s", {"5", "0", ""}), InvalidArgument);
  EXPECT_THROW(insert_arrow(inserter, "k:int, x:string, s", {"5", "0", ""}), InvalidArgument);
  inserter.close();
  writer.close();
  EXPECT_EQ(rows(), (Texts{"1|1.0|row", "2|2.0|same", "3|3.0|other", "4|4.0|row"}));
}

TEST_F(TableTest, ABatchIsRefusedWholeWhereverItsOrderBreaks) {
  Writer writer(path, "k:int", "", "k", "", options);
  TableInserter inserter = writer.get_inserter("a");
  for (const int32_t broken : {1, 4095, 4096, 4097, 8999}) {
    Batch batch{9000, std::vector<Column>(1)};
    batch.columns[0].length = batch.num_rows;
    for (int32_t i = 0; i < 9000; ++i) batch.columns[0].values.push(i == broken ? i - 2 : i);
    EXPECT_THROW(inserter.insert(std::move(batch)), InvalidArgument) << broken;
  }
  inserter.insert({-5});
  inserter.close();
  writer.close();
  EXPECT_EQ(rows(), Texts{"-5"});
}

TEST_F(TableTest, AnInserterThatFailedToWriteCanNeverCommit) {
  Writer writer(path, "k:int", "", options);
  TableInserter inserter = writer.get_inserter("a");
  inserter.insert({1});
  storage->before_step = [](std::string_view step, const std::string&) {
    if (step == "append") throw IoError("no space left");
  };
  EXPECT_THROW(inserter.close(), IoError);
  storage->before_step = nullptr;
  EXPECT_THROW(inserter.close(), InvalidState);
  EXPECT_EQ(count_files(".data"), 0);
}

}  // namespace
}  // namespace zebra::test
