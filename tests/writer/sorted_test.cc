#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "tests/support/table_fixture.h"
#include "zebra/loader.h"

namespace zebra::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Values of one type in ascending order, each with its rank: those that count as equal share one.
struct Ladder {
  std::string type;
  std::vector<std::pair<int, Value>> steps;
};

std::vector<Ladder> ladders(const std::string& comparator) {
  using namespace std::string_view_literals;
  const std::vector<std::pair<int, Value>> reals = {{0, -INFINITY}, {1, -1.5}, {2, -0.0},
                                                    {2, 0.0},       {3, 0.25}, {4, INFINITY},
                                                    {5, NAN},       {5, -NAN}};
  std::vector<Ladder> all = {
      {"bool", {{0, false}, {1, true}}},
      {"int8", {{0, -128}, {1, -1}, {2, 0}, {3, 127}}},
      {"uint64", {{0, 0}, {1, 1}, {2, INT64_MAX}, {3, UINT64_MAX}}},
      {"long", {{0, INT64_MIN}, {1, -1}, {2, 0}, {3, 1}, {4, INT64_MAX}}},
      {"decimal(38,0)",
       {{0, Decimal{-(Int128{1} << 100)}}, {1, -2}, {2, -1}, {3, Decimal{Int128{1} << 100}}}},
      {"float16", reals},
      {"float", reals},
      {"double", reals},
      {"null", {}}};
  std::vector<Ladder> texts = {
      {"bytes", {{0, ""}, {1, "\0"sv}, {2, "a"}, {3, "a\0"sv}, {4, "b"}, {5, "\xFF"}}},
      {"bytes(2)", {{0, "\0\1"sv}, {1, "\1\0"sv}, {2, "zz"}}},
      {"string",
       {{0, "a long shared start 1"}, {1, "a long shared start 10"}, {2, "a long shared start 2"}}},
      {"string",
       {{0, "a"},
        {1, "aaaaaaaaaaaaaaa"},
        {2, "aaaaaaaaaaaaaaaaa"},
        {3, "aaaaaaaaaaaaaaaab"},
        {4, "b"}}}};
  if (comparator == "ignore-case") {
    texts = {{"string", {{0, "_"}, {1, "a"}, {1, "A"}, {2, "aB"}, {2, "Ab"}, {3, "Z"}}}};
  } else if (comparator == "by-length") {
    texts = {{"string", {{0, ""}, {1, "z"}, {1, "a"}, {2, "bb"}}}};
  }
  for (Ladder& text : texts) {
    for (auto& step : text.steps)
      step.first = comparator == "reverse" ? 9 - step.first : step.first;
    all.insert(all.end(), comparator == "memcmp" ? 1 : 3, text);
  }
  return all;
}

// The last column of each row.
std::vector<int> serials(const Texts& rows) {
  std::vector<int> numbers;
  for (const std::string& row : rows) numbers.push_back(std::stoi(row.substr(row.rfind('|') + 1)));
  return numbers;
}

// Random keys, budgets and numbers of parts, against std::stable_sort of the keys' ranks.
TEST(Sorting, IsStableForAnyKeyBudgetAndNumberOfParts) {
  static const bool registered =
      (register_comparator(
           "by-length",
           [](auto a, auto b) { return static_cast<int>(a.size()) - static_cast<int>(b.size()); }),
       true);
  ASSERT_TRUE(registered);
  for (unsigned seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const std::string comparator = Texts{"memcmp", "reverse", "ignore-case", "by-length"}[seed % 4];
    const std::vector<Ladder> choices = ladders(comparator);
    std::vector<std::pair<const Ladder*, bool>> key(1 + random() % 3);
    std::string schema;
    std::string sort;
    for (size_t i = 0; i < key.size(); ++i) {
      key[i] = {&choices[random() % choices.size()], random() % 2 == 0};
      schema += "k" + std::to_string(i) + ":" + key[i].first->type + ", ";
      sort += (i == 0 ? "k" : ", k") + std::to_string(i) + (key[i].second ? " DESC" : "");
    }
    MemoryTable table;
    table.options.threads = 1 + seed % 3;
    if (random() % 2 == 0) table.options.memory_budget = 64 << 10;
    Writer writer(table.path, schema + "serial:int", "[k0]", sort, comparator, table.options);

    const bool with_nulls = random() % 2 == 0;
    std::vector<std::vector<int>> ranks;
    for (size_t part = 0, parts = random() % 2 == 0 ? 1 : random() % 12; part < parts; ++part) {
      TableInserter inserter = writer.get_sorting_inserter(std::to_string(part));
      for (size_t rows = random() % (random() % 2 == 0 ? 4 : 6000 / parts); rows > 0; --rows) {
        std::vector<Value> row;
        std::vector<int>& rank = ranks.emplace_back();
        for (const auto& [ladder, descending] : key) {
          const bool null = ladder->steps.empty() || (with_nulls && random() % 9 == 0);
          const auto step =
              null ? std::pair(0, Value()) : ladder->steps[random() % ladder->steps.size()];
          rank.push_back(null ? -99 : descending ? -step.first : step.first);
          row.push_back(step.second);
        }
        row.emplace_back(ranks.size() - 1);
        inserter.insert(row);
      }
      inserter.close();
    }
    writer.close({.merge = true});
    std::vector<int> expected(ranks.size());
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, [&](int a, int b) { return ranks[a] < ranks[b]; });
    ASSERT_EQ(serials(table.rows()), expected) << schema << sort << " " << comparator;
    EXPECT_EQ(table.count_files(".spill"), 0);
  }
}

TEST_F(TableTest, SortsKeysOfManyDistinctBits) {
  std::mt19937_64 random(1);
  BasicTable::Loader loader(path, Schema::parse("k:long, s:string"), "", "k", "", options);
  TableInserter inserter = loader.get_inserter("all");
  std::vector<int64_t> keys;
  const auto payload = [](int64_t key) { return std::string(static_cast<size_t>(key) % 90, 'x'); };
  for (int i = 0; i < 50'000; ++i) {
    keys.push_back(static_cast<int64_t>(random()) >> (random() % 64));
    inserter.insert({keys.back(), payload(keys.back())});
  }
  inserter.close();
  loader.close();
  std::ranges::sort(keys);
  Texts expected;
  for (const int64_t key : keys) expected.push_back(std::to_string(key) + "|" + payload(key));
  EXPECT_EQ(rows(), expected);
}

TEST_F(TableTest, SortsRowsWhoseNumbersKeepGrowing) {
  options.memory_budget = 128 << 10;
  Writer writer(path, "k:int8, n:decimal(38,0), again:long", "", "k", "", options);
  TableInserter inserter = writer.get_sorting_inserter("all");
  std::array<Texts, 2> expected;
  for (int i = 0; i < 126 * 60; ++i) {
    // Both sides of each limit of a width: 127 and -128, then 128 and -129, and so on.
    const Int128 size = (Int128{1} << (i / 60)) - (i % 60 < 30 ? 1 : 0);
    const Int128 number = i % 3 == 0 ? size : -size - 1;
    const auto cut = static_cast<int64_t>(number);
    inserter.insert({i % 2, Decimal{number}, i % 7 == 0 ? Value() : Value(cut)});
    expected[i % 2].push_back(
        fmt::format("{}|{}|{}", i % 2, number, i % 7 == 0 ? "null" : std::to_string(cut)));
  }
  inserter.close();
  writer.close();
  expected[0].insert(expected[0].end(), expected[1].begin(), expected[1].end());
  EXPECT_EQ(rows(), expected[0]);
}

TEST_F(TableTest, CloseOrdersPartsByKeyAndNamesThoseThatOverlap) {
  Writer writer(path, "k:int", "", "k DESC", "", options);
  put(writer, "a", {3, 1});
  put(writer, "b", {9, 7, 5});
  put(writer, "c", {5, 3});
  put(writer, "empty", {});
  put(writer, "inside", {8});
  EXPECT_THAT(message_of<InvalidState>([&] { writer.close(); }),
              AllOf(HasSubstr("'b' from (k=9) to (k=5) overlaps 'inside' from (k=8)"),
                    Not(HasSubstr("'c'"))));
  BasicTable::drop_part(path, "inside", options);
  writer.close();
  EXPECT_EQ(rows(), (Texts{"9", "7", "5", "5", "3", "3", "1"}));
}

TEST_F(TableTest, MergeRewritesOnlyWhatOverlapsAndRemembersItsSources) {
  Writer writer(path, "k:int", "", "k", "", options);
  put(writer, "a", {1, 4});
  TableInserter merged = writer.get_inserter("b");
  merged.insert({2});
  const std::string token = merged.prepare();
  merged.close();
  put(writer, "c", {5, 6});
  writer.close({.merge = true});
  EXPECT_EQ(rows(), (Texts{"1", "2", "4", "5", "6"}));
  EXPECT_EQ(count_files(".data"), 2);
  EXPECT_EQ(inserter_names(), (Texts{"a", "b", "c"}));
  EXPECT_EQ(writer.commit(token), CommitResult::Committed);
}

TEST_F(TableTest, VersionsComeNewestFirstAndAreNeverNullOrNegative) {
  options.version_column = "v";
  Writer writer(path, "k:string, v:long", "", "k", "", options);
  TableInserter ordered = writer.get_inserter("a");
  TableInserter sorting = writer.get_sorting_inserter("b");
  ordered.insert({"x", 5});
  EXPECT_THAT(message_of<InvalidArgument>([&] { ordered.insert({"x", 6}); }),
              HasSubstr("(k='x', v=6) belongs before (k='x', v=5)"));
  for (TableInserter* inserter : {&ordered, &sorting}) {
    EXPECT_THROW(inserter->insert({"y", -1}), InvalidArgument);
    EXPECT_THROW(inserter->insert({"y", nullptr}), InvalidArgument);
  }
  ordered.insert({"x", 0});
  sorting.insert({"x", 3});
  sorting.insert({"x", 9});
  ordered.close();
  sorting.close();
  writer.close({.merge = true});
  EXPECT_EQ(rows(), (Texts{"x|9", "x|5", "x|3", "x|0"}));
}

TEST(Comparators, KeepTheirNames) {
  EXPECT_THROW(register_comparator("memcmp", [](auto, auto) { return 0; }), InvalidArgument);
}

TEST_F(TableTest, ASecuredKeyLandsOnlyInSecuredFiles) {
  options.memory_budget = 64 << 10;
  size_t secured_spills = 0;
  storage->before_step = [&](std::string_view step, const std::string& at) {
    if (step != "close" && step != "reply") return;
    const MemoryStorage::File file = storage->files().at(at);
    const std::string bytes(file.bytes.begin(), file.bytes.end());
    EXPECT_EQ(file.access.has_value(), at.starts_with("table/group-0/")) << at;
    if (bytes.find("secret") == std::string::npos) return;
    EXPECT_EQ(file.access, (Access{at.ends_with(".spill") ? "" : "ann", "", 0600})) << at;
    if (at.ends_with(".spill")) ++secured_spills;
  };
  Writer writer(path, "k:string, n:int", "[k] SECURE BY uid:ann", "k", "", options);
  for (const char* name : {"a", "b"}) {
    TableInserter inserter = writer.get_sorting_inserter(name);
    for (int i = 0; i < 1000; ++i) inserter.insert({"secret" + std::to_string(i * 7 % 1000), i});
    inserter.close();
  }
  writer.close({.merge = true});
  EXPECT_GT(secured_spills, 0);
  EXPECT_EQ(rows().size(), 2000);
}

TEST_F(TableTest, AStorageThatCannotSecureFilesRefuses) {
  struct Basic : MemoryStorage {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): the interface's default is under test.
    void check_access(const Access& access) override { Storage::check_access(access); }
  };
  options.storage = std::make_shared<Basic>();
  EXPECT_THROW(Writer(path, "k", "SECURE BY perm:600", options), InvalidArgument);
  EXPECT_EQ(options.storage->list(path), std::nullopt);
}

TEST_F(TableTest, AStragglerWhoseSpillWasSweptLearnsThatItLost) {
  options.memory_budget = 64 << 10;
  Writer writer(path, "k:int", "", "k", "", options);
  TableInserter straggler = writer.get_sorting_inserter("a");
  for (int i = 0; count_files(".spill") == 0; ++i) straggler.insert({-i});
  put(writer, "a", {1});
  writer.close();
  EXPECT_EQ(straggler.close(), CommitResult::Superseded);
  EXPECT_EQ(count_files(".spill"), 0);
}

}  // namespace
}  // namespace zebra::test
