#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>

#include "tests/support/table_fixture.h"
#include "tests/support/temp_dir.h"
#include "zebra/loader.h"

namespace zebra::test {
namespace {

// The child exits with 0 if `work` returns true.
pid_t start_child(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    _exit(work() ? 0 : 1);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    _exit(2);
  }
}

// The exit code, or minus the signal.
int wait_for(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

class Processes : public testing::Test {
#ifdef __SANITIZE_THREAD__
  void SetUp() override { GTEST_SKIP() << "ThreadSanitizer lets no forked child start threads"; }
#endif
};

TEST_F(Processes, AChildWritesWithItsOwnInsertersAndLeavesItsParentsAlone) {
  const TempDir dir;
  Writer writer(dir / "table", "k:int", "");
  std::optional<TableInserter> parents = writer.get_inserter("a");
  std::optional<BasicTable::Loader> loader(std::in_place, dir / "loaded", writer.schema());
  TableInserter loaded = loader->get_inserter("a");
  loaded.insert({7});
  loaded.close();
  for (int i = 0; i < 300'000; ++i) parents->insert({1});
  const pid_t child = start_child([&] {
    EXPECT_THROW(parents->insert({0}), InvalidState);
    EXPECT_THROW(parents->close(), InvalidState);
    EXPECT_THROW(loader->close(), InvalidState);
    parents.reset();
    loader.reset();
    return put(writer, "b", {2}) == CommitResult::Committed && !HasFailure();
  });
  EXPECT_EQ(wait_for(child), 0);
  parents->close();
  writer.close();
  loader->close();
  Texts expected(300'000, "1");
  expected.emplace_back("2");
  EXPECT_EQ(read_rows(dir / "table"), expected);
  EXPECT_EQ(read_rows(dir / "loaded"), Texts{"7"});
}

constexpr int kNames = 2;
constexpr int kRivals = 3;

int rows_of(int rival) { return 500 + 100 * rival; }

// Exits with 0 if it committed, and 1 if it was superseded.
bool attempt(const std::string& path, int name, int rival) {
  TableInserter inserter = Writer(path).get_inserter(std::to_string(name));
  for (int i = 0; i < rows_of(rival); ++i) inserter.insert({name, rival, rival});
  return inserter.close() == CommitResult::Committed;
}

TEST_F(Processes, KillsLeaveExactlyOneWholeAttemptForEachName) {
  for (int round = 0; round < 10 && !HasFailure(); ++round) {
    std::mt19937 random(round);
    const auto kill_soon = [&](pid_t child) {
      usleep(random() % (1U << (6 + random() % 7)));
      kill(child, SIGKILL);
    };
    const TempDir dir;
    const std::string path = dir / "table";
    const Writer writer(path, "name:int, rival:int, again:int", "[again]");
    std::vector<pid_t> children;
    children.reserve(size_t{kNames} * kRivals);
    for (int i = 0; i < kNames * kRivals; ++i) {
      children.push_back(start_child([&] { return attempt(path, i % kNames, i / kNames); }));
    }
    for (const pid_t child : children) {
      if (random() % 3 != 0) kill_soon(child);
    }
    // Who may be in the table: the one that was told so or, failing that, any that was killed.
    std::vector<std::vector<int>> killed(kNames);
    std::vector<std::vector<int>> committed(kNames);
    for (int i = 0; i < kNames * kRivals; ++i) {
      const int ending = wait_for(children[i]);
      ASSERT_THAT(ending, testing::AnyOf(0, 1, -SIGKILL));
      if (ending != 1) (ending == 0 ? committed : killed)[i % kNames].push_back(i / kNames);
    }
    for (int name = 0; name < kNames; ++name) {
      if (attempt(path, name, kRivals)) committed[name].push_back(kRivals);
    }
    const pid_t closer = start_child([&] { return BasicTable::close(path), true; });
    kill_soon(closer);
    wait_for(closer);
    BasicTable::close(path);

    const Texts rows = read_rows(path);
    Texts expected;
    for (int name = 0; name < kNames; ++name) {
      const int rival = rows.at(expected.size()).back() - '0';
      ASSERT_LE(committed[name].size(), 1);
      EXPECT_THAT(committed[name].empty() ? killed[name] : committed[name],
                  testing::Contains(rival));
      const std::string field = "|" + std::to_string(rival);
      expected.insert(expected.end(), rows_of(rival),
                      std::to_string(name).append(field).append(field));
    }
    EXPECT_EQ(rows, expected) << "round " << round;
    EXPECT_EQ(local_storage()->list(path + "/group-1")->size(), kNames);
  }
}

}  // namespace
}  // namespace zebra::test
