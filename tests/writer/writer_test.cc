#include <filesystem>
#include <fstream>
#include <thread>

#include "meta/closed_table.h"
#include "tests/support/table_fixture.h"
#include "tests/support/temp_dir.h"
#include "zebra/confirm.h"

namespace zebra::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using enum CommitResult;

TEST(Create, RefusesFilesAndFoldersOfOtherFiles) {
  const TempDir dir;
  std::filesystem::create_directories(dir / "busy/meta");
  std::filesystem::create_directories(dir / "lookalike/state");
  std::filesystem::create_directory(dir / "empty");
  for (const char* file : {"file", "busy/meta/mine", "lookalike/state/0"}) {
    std::ofstream(dir / file) << "precious";
  }
  EXPECT_THAT(message_of<InvalidState>([&] { Writer(dir / "file", "k", ""); }),
              HasSubstr("it is a file"));
  EXPECT_THAT(message_of<InvalidState>([&] { Writer(dir / "busy", "k", ""); }),
              HasSubstr("meta/mine"));
  for (const char* name : {"file", "busy", "empty", "absent"}) {
    EXPECT_THROW(Writer(dir / name), InvalidState) << name;
  }
  for (const char* name : {"file", "busy", "lookalike", "empty", "absent"}) {
    EXPECT_FALSE(BasicTable::drop(dir / name)) << name;
  }
  EXPECT_TRUE(std::filesystem::exists(dir / "lookalike/state/0"));
  Writer(dir / "empty/", "k", "").close();
  Writer(dir / "new/nested", "k", "").close();
  EXPECT_EQ(read_rows(dir / "new/nested"), Texts{});
}

TEST(Drop, DeletesOnlyWhatZebraWrote) {
  const TempDir dir;
  for (const char* name : {"clean", "shared"}) {
    Writer writer(dir / name, "k:int", "");
    put(writer, "a", {1});
    writer.close();
  }
  std::ofstream(dir / "shared/group-0/mine.data") << "precious";
  EXPECT_TRUE(BasicTable::drop(dir / "clean"));
  EXPECT_TRUE(BasicTable::drop(dir / "shared"));
  Texts left;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(dir.path())) {
    left.push_back(entry.path().filename());
  }
  EXPECT_EQ(left, (Texts{"shared", "group-0", "mine.data"}));
}

TEST_F(TableTest, CreateJoinsOnlyAnEqualTableWithNothingCommitted) {
  Writer first(path, "k:int", "", options);
  EXPECT_THAT(message_of<InvalidState>([&] { Writer(path, "k:long", "", options); }),
              HasSubstr("another schema"));
  EXPECT_THROW(Writer(path, "k:int", "AS g", options), InvalidState);
  EXPECT_THROW(Writer(path, "k:int", "", "k", "", options), InvalidState);
  Writer second(path, "k:int", "", options);
  put(second, "a", {1});
  EXPECT_THAT(message_of<InvalidState>([&] { Writer(path, "k:int", "", options); }),
              HasSubstr("reopen"));
  Writer reopened(path, options);
  EXPECT_EQ(reopened.schema(), first.schema());
  EXPECT_FALSE(reopened.is_sorted());
  first.close();
  EXPECT_THROW(Writer(path, "k:int", "", options), TableClosed);
  EXPECT_THROW(Writer(path, options), TableClosed);
  EXPECT_THROW(reopened.get_inserter("b"), TableClosed);
  reopened.close();
  EXPECT_EQ(rows(), Texts{"1"});
}

TEST_F(TableTest, FinishEndsOnlyThisWritersSupplyOfInserters) {
  Writer writer(path, "k:int", "", options);
  TableInserter open = writer.get_inserter("a");
  writer.get_inserter("b", true).close();
  EXPECT_THAT(message_of<InvalidState>([&] { writer.get_inserter("c"); }), HasSubstr("finished"));
  open.insert({1});
  EXPECT_EQ(open.close(), Committed);
  EXPECT_EQ(open.close(), Committed);
  EXPECT_THROW(open.insert({2}), InvalidState);
  Writer other(path, options);
  put(other, "c", {3});
  other.finish();
  EXPECT_THROW(other.get_inserter("d"), InvalidState);
  writer.close();
  EXPECT_EQ(rows(), (Texts{"1", "3"}));
}

TEST_F(TableTest, TheFirstRivalWinsAndCloseClearsTheRest) {
  Writer writer(path, "k:int", "", options);
  TableInserter slow = writer.get_inserter("part-10");
  TableInserter straggler = writer.get_inserter("part-10");
  TableInserter late = writer.get_inserter("late");
  TableInserter aborted = writer.get_inserter("aborted");
  for (TableInserter* inserter : {&slow, &straggler, &late, &aborted}) inserter->insert({-1});
  aborted.abort();
  EXPECT_THROW(aborted.close(), InvalidState);
  writer.get_inserter("never closed").insert({-1});
  writer.get_inserter("never committed").prepare();
  EXPECT_EQ(put(writer, "part-10", {10}), Committed);
  EXPECT_EQ(put(writer, "part-2", {2}), Committed);
  EXPECT_EQ(put(writer, std::string("../\0\xFF", 5), {0}), Committed);
  EXPECT_EQ(slow.close(), Superseded);
  writer.close();
  EXPECT_EQ(count_files(".data"), 3);
  const size_t files = count_files("");
  EXPECT_EQ(straggler.close(), Superseded);
  EXPECT_THROW(late.close(), TableClosed);
  EXPECT_EQ(count_files(""), files);
  EXPECT_EQ(rows(), (Texts{"0", "2", "10"}));
}

TEST_F(TableTest, ATokenCommitsAnywhereAndAnyNumberOfTimes) {
  Writer writer(path, "k:int", "", options);
  const auto prepare = [&](Writer& to, const std::string& name, int key) {
    TableInserter inserter = to.get_inserter(name);
    inserter.insert({key});
    std::string token = inserter.prepare();
    inserter.abort();
    return token;
  };
  const std::string winner = prepare(writer, "a", 1);
  const std::string loser = prepare(writer, "a", 2);
  const std::string late = prepare(writer, "b", 3);
  Writer other("other", "k:int", "", options);
  for (const std::string& bad :
       {prepare(other, "a", 4), winner.substr(2), winner + "0", Texts(1)[0]}) {
    EXPECT_THROW(writer.commit(bad), InvalidArgument);
  }
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(BasicTable::commit(path, winner, options), Committed);
    EXPECT_EQ(writer.commit(winner), Committed);
    EXPECT_EQ(writer.commit(loser), Superseded);
    writer.close();
  }
  EXPECT_THROW(writer.commit(late), TableClosed);
  EXPECT_EQ(rows(), Texts{"1"});
}

TEST_F(TableTest, ADroppedPartMakesWayForNewAttemptsOnly) {
  Writer writer(path, "k:int", "", options);
  TableInserter old_rival = writer.get_inserter("a");
  put(writer, "a", {1});
  put(writer, "b", {2});
  EXPECT_TRUE(BasicTable::drop_part(path, "a", options));
  EXPECT_FALSE(BasicTable::drop_part(path, "a", options));
  EXPECT_EQ(old_rival.close(), Superseded);
  EXPECT_EQ(inserter_names(), Texts{"b"});
  EXPECT_EQ(put(writer, "a", {3}), Committed);
  writer.close();
  EXPECT_THROW(BasicTable::drop_part(path, "b", options), TableClosed);
  EXPECT_EQ(rows(), (Texts{"3", "2"}));
}

TEST_F(TableTest, AWriterOfADroppedTableCannotTouchTheNext) {
  Writer stale(path, "k:int", "", options);
  TableInserter inserter = stale.get_inserter("a");
  BasicTable::drop(path, options);
  Writer writer(path, "k:int", "", options);
  EXPECT_THROW(inserter.close(), InvalidState);
  EXPECT_THROW(stale.close(), InvalidState);
  EXPECT_EQ(put(writer, "a", {2}), Committed);
}

TEST_F(TableTest, CloseListsWhatIsMissingAndLeavesTheTableOpen) {
  options.expected.names = {"c", "a", "b"};
  Writer writer(path, "k:int", "", options);
  put(writer, "a", {1});
  put(writer, "x", {9});
  EXPECT_THAT(message_of<InvalidState>([&] { writer.close(); }),
              AllOf(HasSubstr("missing: 'b', 'c'"), HasSubstr("committed: 'x'")));
  EXPECT_EQ(status().state, TableState::Open);
  EXPECT_THAT(message_of<InvalidState>([&] { writer.close({{.count = 2}}); }),
              HasSubstr("missing: 'b', 'c'"));
  BasicTable::drop_part(path, "x", options);
  put(writer, "b", {2});
  put(writer, "c", {});
  EXPECT_THAT(message_of<InvalidState>([&] { writer.close({{.count = 2}}); }),
              HasSubstr("expected 2 inserters, but 3"));
  writer.close();
  EXPECT_EQ(status().state, TableState::Closed);
  EXPECT_EQ(rows(), (Texts{"1", "2"}));
}

TEST_F(TableTest, CloseRefusesAPartWhoseFileIsGone) {
  Writer writer(path, "k:int", "", options);
  put(writer, "a", {1});
  storage->remove(storage->files().lower_bound("table/group-0/")->first);
  EXPECT_THAT(message_of<Corruption>([&] { writer.close(); }), HasSubstr("of 'a' is missing"));
  EXPECT_EQ(status().state, TableState::Open);
}

TEST_F(TableTest, CloseRefusesAFileOfTheWrongSize) {
  Writer writer(path, "k:int", "", options);
  put(writer, "a", {1});
  writer.create_meta_block("notes").close();
  for (const auto& [name, file] : storage->files()) {
    if (name.starts_with("table/state/") || name.find("commit/") != std::string::npos) continue;
    storage->overwrite(name, {file.bytes.begin(), file.bytes.end() - 1});
    EXPECT_THAT(message_of<Corruption>([&] { writer.close(); }), HasSubstr("bytes, not")) << name;
    EXPECT_EQ(status().state, TableState::Open);
    storage->overwrite(name, file.bytes);
  }
  writer.close();
  EXPECT_EQ(rows(), Texts{"1"});
}

TEST_F(TableTest, ConfirmingAPartFencesOffACloseThatMayHaveMissedIt) {
  Writer writer(path, "k:int", "", options);
  put(writer, "a", {1});
  storage->before_step = [](std::string_view step, const std::string& file) {
    if (step == "publish" && file.starts_with("table/state/2")) throw IoError("the closer died");
  };
  EXPECT_THROW(writer.close(), IoError);
  storage->before_step = nullptr;
  EXPECT_FALSE(confirm_part(path, "b", options));
  EXPECT_EQ(status().state, TableState::Closing);
  EXPECT_TRUE(confirm_part(path, "a", options));
  EXPECT_EQ(status().state, TableState::Open);
  BasicTable::drop_part(path, "a", options);
  EXPECT_FALSE(confirm_part(path, "a", options));
}

TEST_F(TableTest, MetaBlocksOfAnySizeFollowAllInserters) {
  Writer writer(path, "k:int", "", options);
  Writer other(path, options);
  std::string content;
  for (int i = 0; content.size() < 600'000; ++i) content += std::to_string(i);
  const std::vector<size_t> sizes = {0, 1, 256 << 10, content.size()};
  MetaBlockWriter rival = writer.create_meta_block("0");
  EXPECT_THROW(writer.get_inserter("a"), InvalidState);
  for (const size_t size : sizes) {
    MetaBlockWriter block = other.create_meta_block(std::to_string(size));
    block.write(content.substr(0, size / 3));
    block.write(content.substr(size / 3, size - size / 3));
    block.close();
  }
  EXPECT_THROW(rival.close(), MetaBlockAlreadyExists);
  EXPECT_THROW(writer.create_meta_block("1"), MetaBlockAlreadyExists);
  EXPECT_THROW(Writer(path, options).get_inserter("a"), InvalidState);
  writer.create_meta_block("unclosed").write("x");
  writer.close();
  EXPECT_THROW(writer.create_meta_block("late"), TableClosed);
  EXPECT_EQ(count_files(".block"), sizes.size());
  for (const size_t size : sizes) {
    EXPECT_EQ(read_meta_block(std::to_string(size)), content.substr(0, size));
  }
  EXPECT_THROW(read_meta_block("unclosed"), MetaBlockDoesNotExist);
}

TEST_F(TableTest, DroppingTheMetaBlocksLetsInsertersStartAgain) {
  Writer writer(path, "k:int", "", options);
  writer.create_meta_block("notes").close();
  EXPECT_TRUE(BasicTable::drop_meta_block(path, "notes", options));
  EXPECT_EQ(put(writer, "a", {1}), Committed);
  EXPECT_TRUE(status().meta_blocks.empty());
}

TEST(Threads, ShareOneWriterAndOneRivalWinsEachName) {
  const TempDir dir;
  Writer writer(dir / "table", "k:int", "");
  constexpr int kNames = 6;
  std::vector<std::vector<int>> won(4);
  std::vector<std::jthread> threads;
  threads.reserve(won.size());
  for (int rival = 0; rival < 4; ++rival) {
    threads.emplace_back([&, rival] {
      for (int name = 0; name < kNames; ++name) {
        if (put(writer, std::to_string(name), {rival}) == Committed) won[rival].push_back(name);
      }
    });
  }
  threads.clear();
  writer.close();
  Texts expected(kNames);
  for (int rival = 0; rival < 4; ++rival) {
    for (const int name : won[rival]) expected[name] += std::to_string(rival);
  }
  EXPECT_EQ(read_rows(dir / "table"), expected);
}

TEST_F(TableTest, WorkIsLinearInInsertersAndOpeningIsConstant) {
  struct Cost {
    size_t writing = 0;
    size_t opening = 0;
  };
  size_t steps = 0;
  size_t listed = 0;
  storage->before_step = [&](std::string_view step, const std::string& at) {
    ++steps;
    if (step == "list" && !at.ends_with("state") && !at.ends_with("meta-commit")) ++listed;
  };
  const auto measure = [&](const std::string& table, int inserters) {
    steps = listed = 0;
    Writer writer(table, "k:int", "", options);
    for (int i = 0; i < inserters; ++i) put(writer, "part-" + std::to_string(i), {i});
    writer.close();
    EXPECT_LT(listed, 20) << "a folder that grows with the parts is listed for each of them";
    const size_t writing = std::exchange(steps, 0);
    EXPECT_EQ(ClosedTable(table, options).num_rows(), inserters);
    return Cost{writing, steps};
  };
  const Cost few = measure("few", 10);
  const Cost many = measure("many", 10'000);
  EXPECT_LE(many.writing, 1000 * few.writing);
  EXPECT_EQ(many.opening, few.opening);
}

}  // namespace
}  // namespace zebra::test
