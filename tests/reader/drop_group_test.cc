#include <random>

#include "tests/support/table_fixture.h"
#include "zebra/merge.h"

namespace zebra::test {
namespace {

using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct TwoParts : MemoryTable {
  TwoParts() {
    Writer writer(path, "k:int, v:int NOT NULL", "[v] AS gone", options);
    for (const int key : {1, 2}) {
      TableInserter inserter = writer.get_inserter(std::to_string(key));
      inserter.insert({key, 7});
      inserter.close();
    }
    writer.close();
  }

  // Runs `action` on storage that dies at that step. Returns whether it came so far.
  bool dies(int step, const std::function<void()>& action) const {
    storage->before_step = [&step](std::string_view, const std::string&) {
      if (step-- <= 0) throw IoError("injected");
    };
    try {
      action();
    } catch (const IoError&) {
      EXPECT_LT(step, 0);
    }
    storage->before_step = nullptr;
    return step < 0;
  }
};

const auto kWhole = ElementsAre("1|7", "2|7");
const auto kDropped = ElementsAre("1|null", "2|null");

TEST(DropGroup, ACrashAtAnyStepLeavesItWholeOrDroppedAndARepeatFinishes) {
  std::mt19937 luck(1);
  for (int step = 0, died = 1; died != 0; ++step) {
    for (int round = 0; round < 8; ++round) {
      const TwoParts table;
      const auto drop = [&] { BasicTable::drop_group(table.path, "gone", table.options); };
      died = table.dies(step, drop) ? 1 : 0;
      if (round != 0) table.storage->cut_power(&luck);
      ASSERT_THAT(table.rows(), AnyOf(kWhole, kDropped)) << step;
      drop();
      table.storage->cut_power();
      ASSERT_THAT(table.rows(), kDropped) << step;
      ASSERT_EQ(table.count_files(".data"), 2) << step;
    }
  }
}

TEST(DropGroup, AReaderThatMissesAFileLooksForTheMarker) {
  const TwoParts table;
  const BasicTable::Reader early(table.path, table.options);
  BasicTable::drop_group(table.path, "gone", table.options);
  EXPECT_THAT(message_of<InvalidState>([&] { early.read().next(); }), HasSubstr("open it again"));
  EXPECT_EQ(early.read({.columns = Texts{"k"}}).next()->num_rows, 1);
}

TEST(DropGroup, AnOpenTableIsRefused) {
  const MemoryTable table;
  const Writer writer(table.path, "k:int", "AS g", table.options);
  EXPECT_THROW(BasicTable::drop_group(table.path, "g", table.options), InvalidState);
}

TEST(Merge, ACrashAtAnyStepLeavesNoTableOrAWholeOne) {
  std::mt19937 luck(1);
  for (int step = 0, died = 1; died != 0; ++step) {
    const TwoParts table;
    const auto merge = [&] { merge_tables(BasicTable::Reader("tab*", table.options), "new"); };
    died = table.dies(step, merge) ? 1 : 0;
    table.storage->cut_power(&luck);
    if (!table.storage->list("new/state") || table.storage->list("new/state")->empty()) merge();
    ASSERT_THAT(read_rows("new", table.options), kWhole) << step;
    ASSERT_THAT(table.rows(), kWhole) << step;
  }
}

}  // namespace
}  // namespace zebra::test
