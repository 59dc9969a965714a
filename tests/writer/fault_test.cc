// Each job runs once for every step that it takes on the storage, with a fault at that step.

#include <algorithm>
#include <set>

#include "tests/support/table_fixture.h"
#include "zebra/loader.h"
#include "zebra/multiple_outputs.h"

namespace zebra::test {
namespace {

using testing::AnyOf;
using testing::IsSupersetOf;

enum class Fault : uint8_t { OneError, FullDisk, Kill, PowerCut, UnevenPowerCut };

// `job` gets a fault. `recover` follows it, on a storage that works, and then the power is cut for
// `check`. Recovering may rest on what the job left unsynced, which the cut shows up.
template <typename Job>
void inject_everywhere() {
  for (const Fault fault :
       {Fault::OneError, Fault::FullDisk, Fault::Kill, Fault::PowerCut, Fault::UnevenPowerCut}) {
    for (size_t failing = 0, steps = 1; failing < steps; ++failing) {
      SCOPED_TRACE(testing::Message() << "fault " << static_cast<int>(fault) << " at " << failing);
      Job job;
      steps = 0;
      job.storage->before_step = [&](std::string_view step, const std::string&) {
        const size_t now = steps++;
        const bool writes = step == "create" || step == "append" || step == "publish";
        const bool lasts = fault == Fault::FullDisk ? writes : fault != Fault::OneError;
        if (now == failing || (now > failing && lasts)) throw IoError("injected");
      };
      try {
        job.run();
      } catch (const IoError&) {
        steps = std::max(steps, failing + 2);
      }
      job.storage->before_step = nullptr;
      std::mt19937 luck(failing);
      if (fault >= Fault::PowerCut)
        job.storage->cut_power(fault == Fault::PowerCut ? nullptr : &luck);
      job.recover();
      job.storage->cut_power();
      job.check();
      if (testing::Test::HasFailure()) return;
    }
  }
}

struct WholeLife : MemoryTable {
  Writer create() { return {path, "k:int, attempt:int", "[k]", "k", "", options}; }

  static TableInserter fill(Writer& writer, int part, int attempt) {
    TableInserter inserter = writer.get_inserter("part-" + std::to_string(part));
    inserter.insert({part, attempt});
    inserter.insert({part + 10, attempt});
    return inserter;
  }

  void write_notes(Writer& writer) {
    MetaBlockWriter block = writer.create_meta_block("notes");
    block.write("text");
    block.close();
    has_notes = true;
  }

  void run() {
    Writer writer = create();
    created = true;
    TableInserter rival = fill(writer, 1, -1);
    EXPECT_EQ(fill(writer, 1, 1).close(), CommitResult::Committed);
    told.insert("part-1");
    EXPECT_EQ(rival.close(), CommitResult::Superseded);
    fill(writer, 3, -1).close();
    BasicTable::drop_part(path, "part-3", options);
    token = fill(writer, 2, 1).prepare();
    EXPECT_EQ(writer.commit(token), CommitResult::Committed);
    told.insert("part-2");
    write_notes(writer);
    writer.close({.merge = true});
    closed = true;
  }

  void recover() {
    if (!created) create();
    EXPECT_THAT(inserter_names(), IsSupersetOf(told));
    EXPECT_TRUE(!closed || status().state == TableState::Closed);
    if (!token.empty()) {
      EXPECT_EQ(BasicTable::commit(path, token, options), CommitResult::Committed);
    }
    if (!has_notes) {
      BasicTable::drop_meta_block(path, "notes", options);
      BasicTable::drop_part(path, "part-3", options);
      Writer writer(path, options);
      for (const int part : {1, 2}) {
        winners[part - 1] = fill(writer, part, 2).close() == CommitResult::Committed ? "2" : "1";
      }
      write_notes(writer);
    }
    BasicTable::close(path, {.merge = true}, options);
    EXPECT_EQ(count_files(".data"), 2);
    EXPECT_EQ(count_files(".block"), 1);
  }

  void check() const {
    EXPECT_EQ(rows(), (Texts{"1|" + winners[0], "2|" + winners[1], "11|" + winners[0],
                             "12|" + winners[1]}));
    EXPECT_EQ(read_meta_block("notes"), "text");
  }

  bool created = false;
  bool has_notes = false;
  bool closed = false;
  std::set<std::string> told;
  std::string token;
  Texts winners = {"1", "1"};
};

TEST(Faults, NeverLoseOrMixAPart) { inject_everywhere<WholeLife>(); }

struct Superseded : MemoryTable {
  void run() { put(writer, "a", {1}); }
  void recover() { put(writer, "a", {2}); }
  void check() const {
    EXPECT_EQ(inserter_names(), Texts{"a"});
    BasicTable::close(path, {}, options);
    EXPECT_THAT(rows(), AnyOf(Texts{"1"}, Texts{"2"}));
  }

  Writer writer{path, "k:int", "", options};
};

TEST(Faults, ALoserMakesTheWinnerDurable) { inject_everywhere<Superseded>(); }

struct LateCommit : MemoryTable {
  void run() { writer.close(); }

  void recover() {
    try {
      committed = late.close() == CommitResult::Committed;
    } catch (const TableClosed&) {
      committed = false;
    }
  }

  void check() const {
    EXPECT_EQ(status().state, committed ? TableState::Open : TableState::Closed);
  }

  Writer writer{path, "k:int", "", options};
  TableInserter late = writer.get_inserter("late");
  bool committed = false;
};

TEST(Faults, WhatALateCommitIsToldOfACloseHolds) { inject_everywhere<LateCommit>(); }

struct OneShotWrite : MemoryTable {
  void load(int first) {
    options.memory_budget = 16 << 10;
    BasicTable::Loader loader(path, Schema::parse("k:int"), "", "k", "", options);
    TableInserter inserter = loader.get_inserter("all");
    for (int i = 199; i >= 0; --i) inserter.insert({first + i});
    inserter.close();
    loader.close();
  }

  void run() {
    load(0);
    done = true;
  }

  void recover() {
    try {
      load(1000);
      EXPECT_FALSE(done);
      winner = 1000;
      EXPECT_EQ(count_files(""), 2);
    } catch (const InvalidState& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("already a closed table"));
    }
  }

  void check() const {
    Texts expected;
    for (int i = 0; i < 200; ++i) expected.push_back(std::to_string(winner + i));
    EXPECT_EQ(rows(), expected);
  }

  bool done = false;
  int winner = 0;
};

TEST(Faults, AOneShotWriteIsAllOrNothing) { inject_everywhere<OneShotWrite>(); }

struct Dropping : MemoryTable {
  Dropping() {
    Writer writer(path, "k:int", "", options);
    put(writer, "a", {1});
    writer.close();
  }

  void run() const { BasicTable::drop(path, options); }

  void recover() const {
    try {
      EXPECT_EQ(rows(), Texts{"1"});
    } catch (const InvalidState&) {
      EXPECT_THROW(Writer(path, options), InvalidState);
    }
    run();
  }

  void check() const { EXPECT_EQ(count_files(""), 0); }
};

TEST(Faults, ADroppedTableIsWholeOrGone) { inject_everywhere<Dropping>(); }

struct TwoOutputs : MemoryTable {
  void attempt(int number) {
    PartitionedInserter inserter =
        outputs.get_inserter("a", [](Row row) { return static_cast<size_t>(row[0].integer()); });
    inserter.insert({0, number});
    inserter.insert({1, number});
    if (inserter.close() == CommitResult::Committed) winner = std::to_string(number);
  }

  void run() {
    attempt(1);
    closing = true;
    outputs.close();
  }

  void recover() {
    if (!closing) attempt(2);
    outputs.close();
  }

  void check() const {
    EXPECT_EQ(read_rows("even", options), Texts{"0|" + winner});
    EXPECT_EQ(read_rows("odd", options), Texts{"1|" + winner});
  }

  MultipleOutputs outputs{{"even", "odd"}, Schema::parse("k:int, attempt:int"), "", "", "",
                          options};
  std::string winner = "1";
  bool closing = false;
};

TEST(Faults, MultipleOutputsHoldOneAttempt) { inject_everywhere<TwoOutputs>(); }

}  // namespace
}  // namespace zebra::test
