#include "meta/definition.h"

#include <fmt/format.h>

#include <algorithm>

#include "meta/closed_table.h"
#include "meta/natural_order.h"
#include "tests/support/table_fixture.h"

namespace zebra::test {
namespace {

using testing::HasSubstr;

TableDefinition define(const std::string& hint, const std::string& sort = "",
                       const std::string& comparator = "", const std::string& version = "") {
  return define_table(Schema::parse(R"(a:int, b:string, c:long, "d e")"), hint, sort, comparator,
                      {.storage = std::make_shared<MemoryStorage>(), .version_column = version});
}

std::string groups_of(const std::string& hint) {
  std::string text;
  for (const GroupDefinition& group : define(hint).groups) {
    text += fmt::format("{}({}) ", group.name, fmt::join(group.columns, ","));
  }
  return text;
}

TEST(StorageHint, PlacesEachColumnOnceAndNamesEachGroup) {
  EXPECT_EQ(groups_of(""), "CG0(0,1,2,3) ");
  EXPECT_EQ(groups_of("[c, a];"), "CG0(2,0) CG1(1,3) ");
  EXPECT_EQ(groups_of("as rest; [b] AS \"my group\" -- note"), "my group(1) rest(0,2,3) ");
  EXPECT_EQ(groups_of("[a]; [b] AS CG0; [] COMPRESS BY gz"), "CG1(0) CG0(1) CG2(2,3) ");
  EXPECT_EQ(groups_of("[a, b]; [c, \"d e\"]; AS unused"), "CG0(0,1) CG1(2,3) ");
}

TEST(StorageHint, PadsNumbersToTheWidthOfTheirCount) {
  const auto groups = define_table(Schema::parse("a,b,c,d,e,f,g,h,i,j"),
                                   "[a];[b];[c];[d];[e];[f];[g];[h];[i]", "", "", {})
                          .groups;
  EXPECT_EQ(groups.front().name, "CG00");
  EXPECT_EQ(groups.back().name, "CG09");
}

TEST(StorageHint, ReadsClausesInAnyOrder) {
  const auto groups = define(
                          "[a] versions 7 SECURE BY perm:750 uid:www-data gid:12 serialize by "
                          "avro COMPRESS BY LZO; [b] SECURE BY uid:ann; SECURE BY gid:ops")
                          .groups;
  EXPECT_EQ(groups[0],
            (GroupDefinition{"CG0", {0}, Codec::Lz4, 7, Access{"www-data", "12", 0750}}));
  EXPECT_EQ(groups[1], (GroupDefinition{"CG1", {1}, Codec::Auto, 3, Access{"ann", "", 0600}}));
  EXPECT_EQ(groups[2].access, (Access{"", "ops", 0640}));
}

TEST(StorageHint, SaysWhatIsWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {"[x]", "unknown column 'x'"},
      {"[a]; [b, a]", "placed twice"},
      {"[a#{k}]", "needs a map"},
      {"[a] AS g; [b] AS g", "already a group"},
      {"[a] AS \"\x8d\"", "UTF-8"},
      {"AS g; []", "only one entry"},
      {"[a] COMPRESS BY rar", "auto, none"},
      {"[a] COMPRESS BY gz COMPRESS BY gz", "given twice"},
      {"[a] COMPRESS BY gz AS g", "expected ';'"},
      {"[a] AS compress", "double quotes"},
      {"[a] SECURE BY", "uid:"},
      {"[a] SECURE BY perm:780", "octal"},
      {"[a] VERSIONS 0", "versions"},
      {"a, b", "a list such as"},
      {"[a", "expected"}};
  for (const auto& bad : cases) {
    EXPECT_THAT(message_of<InvalidArgument>([&] { define(bad.first); }), HasSubstr(bad.second));
  }
}

TEST(SortSpec, ReadsBackWhatItPrints) {
  EXPECT_EQ(define("", " ").sort, std::nullopt);
  const SortInfo sort = *define("", "b asc, \"d e\" desc", "reverse", "c").sort;
  EXPECT_EQ(sort, (SortInfo{{{"b", false}, {"d e", true}}, "reverse", "c"}));
  EXPECT_EQ(sort.to_string(), "b, \"d e\" DESC");
}

TEST(SortSpec, RefusesWhatCannotOrderATable) {
  for (const char* columns : {"x", "a, a", "a,", "a down"}) {
    EXPECT_THROW(define("", columns), InvalidArgument) << columns;
  }
  EXPECT_THROW(define("", "b", "jclass:Name"), InvalidArgument);
  EXPECT_THROW(define("", "", "reverse"), InvalidArgument);
  EXPECT_THROW(define("", "", "", "c"), InvalidArgument);
  EXPECT_THROW(define("", "b", "", "a"), InvalidArgument);
  EXPECT_THROW(define("", "c", "", "c"), InvalidArgument);
}

TEST(NaturalOrder, CountsNumbersAndTiesOnlyEqualNames) {
  const Texts ordered = {
      "",  "-",  "01", "1",    "1a",  "2",     "10",     "99999999999999999999999",
      "a", "a0", "a2", "a02b", "a10", "b-9.2", "b-9.10", "é"};
  for (size_t i = 0; i < ordered.size(); ++i) {
    for (size_t j = 0; j < ordered.size(); ++j) {
      EXPECT_EQ(naturally_before(ordered[i], ordered[j]), i < j) << ordered[i] << " " << ordered[j];
    }
  }
}

TEST_F(TableTest, AClosedTableKeepsItsWholeDefinition) {
  Schema schema = Schema::parse(
      "k:string NOT NULL, v:timestamp(us, UTC), p:decimal(9,2), f:bytes(3), q:decimal(9,2)");
  schema.metadata = {{"origin", std::string("a\0b", 3)}};
  schema.fields[2].metadata = {{"unit", "EUR"}, {"unit", "again"}};
  options.version_column = "v";
  options.expected.count = 0;
  const std::string hint = "[f, k] AS hot COMPRESS BY zstd VERSIONS 9 SECURE BY uid:ann";
  Writer(path, schema, hint, "k DESC, p", "ignore-case", options).close();
  EXPECT_EQ(ClosedTable(path, options).definition(),
            define_table(schema, hint, "k DESC, p", "ignore-case", options));
}

}  // namespace
}  // namespace zebra::test
