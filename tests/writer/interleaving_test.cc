// Actors take turns, one storage step at a time, in an order that a seed decides.

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "tests/support/table_fixture.h"
#include "zebra/loader.h"

namespace zebra::test {
namespace {

using Actor = std::function<void()>;

// With `kills`, an actor may die at any step: that and all of its later steps throw.
void interleave(MemoryStorage& storage, const std::vector<Actor>& actors, unsigned seed,
                bool kills) {
  std::mt19937 random(seed);
  const unsigned stickiness = 2 + random() % 12;
  std::mutex mutex;
  std::vector<std::condition_variable> woken(actors.size());
  std::vector<size_t> alive;
  std::vector<bool> killed(actors.size());
  alive.reserve(actors.size());
  for (size_t i = 0; i < actors.size(); ++i) alive.push_back(i);
  size_t turn = random() % actors.size();
  const auto pass_turn = [&] { woken[turn = alive[random() % alive.size()]].notify_one(); };

  storage.before_step = [&](std::string_view, const std::string&) {
    std::unique_lock lock(mutex);
    const size_t self = turn;
    if (kills && random() % 150 == 0) killed[self] = true;
    if (killed[self]) throw IoError("killed");
    if (random() % stickiness == 0) pass_turn();
    woken[self].wait(lock, [&] { return turn == self; });
  };
  std::vector<std::jthread> threads;
  threads.reserve(actors.size());
  for (size_t self = 0; self < actors.size(); ++self) {
    threads.emplace_back([&, self] {
      std::unique_lock lock(mutex);
      woken[self].wait(lock, [&] { return turn == self; });
      lock.unlock();
      try {
        actors[self]();
      } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "killed");
      }
      lock.lock();
      std::erase(alive, self);
      if (!alive.empty()) pass_turn();
    });
  }
  threads.clear();
  storage.before_step = nullptr;
}

enum class Told : uint8_t { Nothing, Committed, Superseded, TooLate };

TEST(Interleavings, WhatEachInserterIsToldHoldsInTheClosedTable) {
  std::map<Told, int> seen;
  for (unsigned seed = 0; seed < 800 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const MemoryTable table;
    const bool sorted = seed % 4 == 0;
    Writer writer(table.path, "k:int", "", sorted ? "k" : "", "", table.options);
    put(writer, "doomed", {-1});
    const Texts names = {"a", "a", "b", "b"};
    std::vector<TableInserter> inserters;
    std::vector<Told> told(names.size());
    std::vector<Actor> actors;
    for (size_t i = 0; i < names.size(); ++i) {
      inserters.push_back(writer.get_inserter(names[i]));
      inserters[i].insert({i});
      inserters[i].insert({i + 10});
      actors.emplace_back([&, i] {
        try {
          told[i] =
              inserters[i].close() == CommitResult::Committed ? Told::Committed : Told::Superseded;
        } catch (const TableClosed&) {
          told[i] = Told::TooLate;
        }
      });
    }
    std::optional<bool> dropped;
    actors.emplace_back([&] {
      try {
        dropped = BasicTable::drop_part(table.path, "doomed", table.options);
      } catch (const TableClosed&) {
        dropped = false;
      }
    });
    bool closed = false;
    actors.insert(actors.end(), 2, [&] {
      BasicTable::close(table.path, {.merge = true}, table.options);
      closed = true;
    });
    interleave(*table.storage, actors, seed, seed % 3 != 0);

    if (seed % 2 == 0) table.storage->cut_power();
    EXPECT_TRUE(!closed || table.status().state == TableState::Closed);
    BasicTable::close(table.path, {.merge = true}, table.options);
    const Texts rows = table.rows();
    const auto holds = [&](auto key) { return std::ranges::count(rows, std::to_string(key)) == 1; };
    EXPECT_TRUE(!dropped || *dropped != holds(-1));
    for (size_t i = 0; i < names.size(); ++i) {
      ++seen[told[i]];
      const bool rival = holds(i ^ 1);
      EXPECT_EQ(holds(i), holds(i + 10));
      EXPECT_FALSE(holds(i) && rival);
      if (told[i] == Told::Nothing) continue;
      EXPECT_EQ(holds(i), told[i] == Told::Committed) << i;
      EXPECT_EQ(rival, told[i] == Told::Superseded) << i;
    }
  }
  for (const Told kind : {Told::Nothing, Told::Committed, Told::Superseded, Told::TooLate}) {
    EXPECT_GT(seen[kind], 50);
  }
}

TEST(Interleavings, RacingCreatesAndOneShotWritesMakeOneTable) {
  for (unsigned seed = 0; seed < 400 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const MemoryTable table;
    Texts accepted;
    const auto actor = [&](int key, const std::function<void(int)>& write) {
      return [&, key, write] {
        try {
          write(key);
          accepted.push_back(std::to_string(key));
        } catch (const InvalidState& error) {
          EXPECT_THAT(error.what(), testing::ContainsRegex("already|is closed|another schema"));
        }
      };
    };
    const auto create = [&](int key) {
      Writer writer(table.path, key == 3 ? "k:long" : "k:int", "", table.options);
      put(writer, std::to_string(key), {key});
    };
    const auto load = [&](int key) {
      BasicTable::Loader loader(table.path, Schema::parse("k:int"), "", table.options);
      TableInserter inserter = loader.get_inserter("all");
      inserter.insert({key});
      inserter.close();
      loader.close();
    };
    interleave(
        *table.storage,
        {actor(1, create), actor(2, create), actor(3, create), actor(4, load), actor(5, load)},
        seed, false);
    table.storage->cut_power();
    BasicTable::close(table.path, {}, table.options);
    std::ranges::sort(accepted);
    EXPECT_THAT(accepted, testing::AnyOf(testing::SizeIs(1), Texts{"1", "2"}));
    EXPECT_EQ(table.rows(), accepted);
  }
}

}  // namespace
}  // namespace zebra::test
