#include "zebra/loader.h"

#include <filesystem>

#include "tests/support/table_fixture.h"
#include "tests/support/temp_dir.h"
#include "zebra/text.h"

namespace zebra::test {
namespace {

using Loader = BasicTable::Loader;
using testing::HasSubstr;

Schema schema() { return Schema::parse("k:int"); }

Batch one_row(const std::string& key) {
  Batch batch{.num_rows = 1};
  batch.columns.push_back(parse_value({TypeId::Int32}, key));
  return batch;
}

std::string prepare(Loader& loader, const std::string& name, const std::string& key) {
  TableInserter inserter = loader.get_inserter(name);
  inserter.insert(one_row(key));
  return inserter.prepare();
}

TEST(Loader, LeavesThePathAsItFoundItUnlessItCloses) {
  const TempDir dir;
  std::filesystem::create_directory(dir / "empty");
  for (const char* name : {"empty", "absent"}) {
    Loader loader(dir / name, schema());
    loader.insert(one_row("1"));
    loader.get_inserter("other").close();
    loader.create_meta_block("notes").close();
    EXPECT_THROW(read_rows(dir / name), InvalidState);
  }
  EXPECT_TRUE(std::filesystem::is_empty(dir / "empty"));
  EXPECT_FALSE(std::filesystem::exists(dir / "absent"));
}

TEST_F(TableTest, OfTwoLoadersTheFirstToCloseWins) {
  Loader first(path, schema(), "", options);
  Loader second(path, schema(), "", options);
  first.insert(one_row("1"));
  second.insert(one_row("2"));
  second.close();
  second.close();
  EXPECT_THAT(message_of<InvalidState>([&] { first.close(); }), HasSubstr("already a closed"));
  EXPECT_THROW(Loader(path, schema(), "", options), InvalidState);
  EXPECT_THROW(second.insert(one_row("3")), TableClosed);
  EXPECT_EQ(rows(), Texts{"2"});
}

TEST_F(TableTest, ALoaderNeverClosesOverAnOpenTable) {
  Loader loader(path, schema(), "", options);
  loader.insert(one_row("1"));
  Writer writer(path, schema(), "", options);
  put(writer, "a", {2});
  EXPECT_THAT(message_of<InvalidState>([&] { loader.close(); }), HasSubstr("already an open"));
  writer.close();
  EXPECT_EQ(rows(), Texts{"2"});
}

TEST_F(TableTest, ALoaderClosesWithExactlyTheTokensThatItIsHanded) {
  Texts tokens;
  for (const char* key : {"10", "2", "-1", "-2"}) {
    Loader task(path, schema(), "", options);
    tokens.push_back(prepare(task, key[0] == '-' ? "2" : key, key));
  }
  Loader stranger(path, Schema::parse("other:int"), "", options);
  Loader driver(path, schema(), "", options);
  EXPECT_THROW(driver.commit(prepare(stranger, "3", "3")), InvalidArgument);
  EXPECT_EQ(driver.commit(tokens[0]), CommitResult::Committed);
  EXPECT_EQ(driver.commit(tokens[1]), CommitResult::Committed);
  EXPECT_EQ(driver.commit(tokens[2]), CommitResult::Superseded);
  MetaBlockWriter block = driver.create_meta_block("notes");
  block.write("text");
  block.close();
  EXPECT_THROW(driver.create_meta_block("notes"), MetaBlockAlreadyExists);
  driver.close();
  EXPECT_EQ(rows(), (Texts{"2", "10"}));
  EXPECT_EQ(read_meta_block("notes"), "text");
  EXPECT_EQ(count_files(".data"), 2);
}

TEST_F(TableTest, ASortedLoaderMergesItsParts) {
  Loader loader(path, schema(), "", "k", "", options);
  for (const char* key : {"3", "1"}) loader.insert(one_row(key));
  loader.commit(prepare(loader, "more", "2"));
  loader.close();
  EXPECT_EQ(rows(), (Texts{"1", "2", "3"}));
}

TEST_F(TableTest, ALoadersOwnRowsAreNeverSupersededSilently) {
  Loader loader(path, schema(), "", options);
  loader.insert(one_row("1"));
  loader.get_inserter("part-0").close();
  EXPECT_THROW(loader.close(), InvalidArgument);
}

}  // namespace
}  // namespace zebra::test
