#include "zebra/schema.h"

#include <gmock/gmock.h>

#include "zebra/error.h"
#include "zebra/scan.h"

namespace zebra {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

std::string parse_error(std::string_view text) {
  try {
    return "accepted: " + Schema::parse(text).to_string();
  } catch (const InvalidArgument& error) {
    return error.what();
  }
}

TEST(Schema, PrintsEveryTypeAsItReadsIt) {
  const std::vector<std::pair<std::string, size_t>> widths = {{"null", 0},
                                                              {"bool", 0},
                                                              {"int8", 1},
                                                              {"int16", 2},
                                                              {"int", 4},
                                                              {"long", 8},
                                                              {"uint8", 1},
                                                              {"uint16", 2},
                                                              {"uint32", 4},
                                                              {"uint64", 8},
                                                              {"float16", 2},
                                                              {"float", 4},
                                                              {"double", 8},
                                                              {"decimal(38,2)", 16},
                                                              {"decimal32(9,9)", 4},
                                                              {"date", 4},
                                                              {"date(ms)", 8},
                                                              {"decimal64(18,0)", 8},
                                                              {"time(s)", 4},
                                                              {"time(ms)", 4},
                                                              {"time(ns)", 8},
                                                              {"timestamp(us)", 8},
                                                              {"duration(ns)", 8},
                                                              {"timestamp(s,UTC)", 8},
                                                              {"string", 0},
                                                              {"bytes", 0},
                                                              {"bytes(7)", 7}};
  for (const auto& [text, width] : widths) {
    const Type type = Schema::parse("a:" + text).fields[0].type;
    EXPECT_EQ(type.to_string(), text);
    EXPECT_EQ(type.width(), width) << text;
  }
}

TEST(Schema, ReadsTheOriginalLanguage) {
  EXPECT_EQ(
      Schema::parse("id : LONG; raw, -- a comment\r\n a.b#c::d:Boolean /* more */").to_string(),
      "id:long, raw:bytes, a.b#c::d:bool");
}

TEST(Schema, PrintsNestedTypesAsItReadsThem) {
  for (const std::string text :
       {"record(x:float NOT NULL, source_table:int, \"a b\":record(y:bytes))", "list(int)",
        "list(element:list(null) NOT NULL)", "list(float, 3)", "list(record(x:int) NOT NULL, 0)",
        "collection(record(t:long))", "collection(r:record(t:long))", "map(string)",
        "map(decimal(5,2), map(list(date)) NOT NULL)"}) {
    EXPECT_EQ(Schema::parse("a:" + text).fields[0].type.to_string(), text);
  }
  EXPECT_EQ(Schema::parse("a:MAP, b:map(string, int); c:list(Record(x; y))").to_string(),
            "a:map(bytes), b:map(int), c:collection(record(x:bytes, y:bytes))");
}

TEST(Schema, BoundsNesting) {
  for (const std::string_view opening : {"list(", "map(", "record(x:"}) {
    const auto nested = [&](size_t levels) {
      std::string text = "a:";
      for (size_t i = 0; i < levels; ++i) text += opening;
      return text + "int" + std::string(levels, ')');
    };
    EXPECT_EQ(Schema::parse(nested(kMaxNesting)).to_string(), nested(kMaxNesting));
    EXPECT_THAT(parse_error(nested(kMaxNesting + 1)), HasSubstr("more than 64 levels"));
    EXPECT_THAT(parse_error(nested(100'000)), HasSubstr("more than 64 levels"));
  }
}

TEST(Schema, ReadsPastedText) {
  EXPECT_EQ(Schema::parse("\uFEFFa:int,\u00A0größe\u00A0:time").to_string(),
            "a:int, größe:time(us)");
}

TEST(Schema, ReadsZonesBareOrQuoted) {
  for (const std::string zone : {"America/Port-au-Prince", "+05:30", "Etc/GMT+5"}) {
    for (const std::string& written : {zone, '"' + zone + '"', '\'' + zone + '\''}) {
      const Schema schema = Schema::parse("t:timestamp(ms, " + written + ")");
      EXPECT_EQ(schema.fields[0].type.zone, zone);
      EXPECT_EQ(Schema::parse(schema.to_string()), schema);
    }
  }
}

TEST(Schema, QuotesNamesThatNeedIt) {
  const std::string text =
      R"("unit price":int NOT NULL, "a""b":int, "":int, "long":int, date:date, "‘a’":int)";
  const Schema schema = Schema::parse(text);
  EXPECT_EQ(schema.fields[1].name, "a\"b");
  EXPECT_FALSE(schema.fields[0].nullable);
  EXPECT_EQ(schema.to_string(), text);
}

TEST(Schema, ErrorsPointAtThePlace) {
  EXPECT_EQ(parse_error("é:int, b:lung"),
            "bad schema at column 10: unknown type 'lung'; did you mean 'long'?\n"
            "  é:int, b:lung\n"
            "           ^");
  EXPECT_THAT(parse_error("a:int,\n  b:"), HasSubstr("line 2, column 5: expected a type"));
  EXPECT_THAT(parse_error("\"\x1b[2J\":nope"), HasSubstr("\\x1B[2J"));
  EXPECT_LT(parse_error(std::string(10000, 'a') + ":" + std::string(10000, 'b')).size(), 400);
}

TEST(Schema, RefusesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "expected a column name"},
      {"a,,b", "expected a column name"},
      {"a, a", "'a' appears twice"},
      {"\x8d:int", "not UTF-8"},
      {"a:record(\x8d:int)", "not UTF-8"},
      {"a:timestamp(us,\"\x8d\")", "zone"},
      {"a int", "name:type"},
      {"long", "reserved"},
      {"Source_Table:int", "reserved"},
      {"a:decimal", "decimal(10,2)"},
      {"a:decimal(39,0)", "from 1 to 38"},
      {"a:decimal(5,6)", "from 0 to 5"},
      {"a:timestamp(day)", "a unit"},
      {"a:record()", "expected a field name"},
      {"a:record(x, x)", "field 'x' appears twice"},
      {"a:record(map:int)", "reserved"},
      {"a:record(x:int", "expected ')'"},
      {"a:collection(int)", "holds one record"},
      {"a:list", "expected '('"},
      {"a:lists(int)", "did you mean 'list'"},
      {"a:list(list(int, 5000), 5000)", "more than 16777216 items"},
      {"a:map(list(int), int)", "keys of a map must be scalars"},
      {"\"a:int", "never closed"},
      {"a /* b", "never closed"},
      {"\u201Ca\u201D:int", "curly quote"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(parse_error(text), HasSubstr(message));
}

TEST(Schema, SuggestsTheNearestName) {
  const Schema schema = Schema::parse("id, price");
  EXPECT_EQ(schema.index_of("price"), 1);
  EXPECT_THAT([&] { schema.index_of("Prise"); },
              ThrowsMessage<InvalidArgument>("unknown column 'Prise'; did you mean 'price'?"));
  EXPECT_THAT([&] { schema.index_of("zzz"); },
              ThrowsMessage<InvalidArgument>("unknown column 'zzz'"));
}

TEST(Projection, SplitsNames) {
  EXPECT_THAT(parse_projection(R"( id,"a, b" , id,)"), ElementsAre("id", "a, b", "id"));
  EXPECT_THAT(parse_projection(" "), IsEmpty());
  EXPECT_THAT(parse_projection(R"(a,, b . "c d" #{x | y},,)"),
              ElementsAre("a", "", R"(b."c d"#{x|y})"));
  EXPECT_THROW(parse_projection("unit price"), InvalidArgument);
}

}  // namespace
}  // namespace zebra
