#include "zebra/job_control.h"

#include <condition_variable>
#include <latch>
#include <thread>

#include "tests/support/table_fixture.h"

namespace zebra::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using State = JobControl::State;

void succeed(const JobAttempt& /*attempt*/) {}

void wait_for_stop(const JobAttempt& attempt) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, attempt.stop, [] { return false; });
}

// A job that says when it has started, and throws once it is told to stop.
ControlledJob endless_job(std::latch& started) {
  return {"endless",
          [&](const JobAttempt& attempt) {
            started.count_down();
            wait_for_stop(attempt);
            throw IoError("stopped");
          },
          {.max_attempts = 9}};
}

TEST(JobControl, RunsALongChainInOrder) {
  JobControl control("chain", 4);
  std::vector<int> order;
  std::vector<ControlledJob> jobs;
  for (int i = 0; i < 2000; ++i) {
    jobs.emplace_back("link", [&, i](const JobAttempt&) { order.push_back(i); });
    if (i != 0) jobs[i - 1].add_depending_job(jobs[i]);
  }
  EXPECT_EQ(control.add_job(jobs[0]), "chain0");
  control.add_jobs({jobs.begin() + 1, jobs.end()});
  EXPECT_THROW(control.add_job(jobs[0]), InvalidArgument);
  EXPECT_EQ(control.jobs(JobState::Waiting), jobs);
  control.run_until_finished();
  EXPECT_TRUE(control.all_finished());
  EXPECT_EQ(control.jobs(JobState::Success), jobs);
  EXPECT_TRUE(std::is_sorted(order.rbegin(), order.rend()));
  EXPECT_FALSE(jobs[0].add_depending_job(jobs[1]));
}

TEST(JobControl, RetriesAndThenFailsAllThatDepends) {
  const auto fails_twice = [](const JobAttempt& attempt) {
    if (attempt.number < 2) throw IoError("attempt " + std::to_string(attempt.number));
  };
  const ControlledJob lucky("lucky", fails_twice, {.max_attempts = 3});
  const ControlledJob unlucky("unlucky", fails_twice, {.max_attempts = 2});
  ControlledJob child("child", succeed);
  ControlledJob grandchild("grandchild", succeed);
  child.add_depending_job(lucky);
  child.add_depending_job(unlucky);
  grandchild.add_depending_job(child);
  JobControl control("g");
  control.add_jobs({grandchild, child, lucky, unlucky});
  control.run_until_finished();
  EXPECT_EQ(lucky.state(), JobState::Success);
  EXPECT_EQ(unlucky.message(), "attempt 1");
  EXPECT_THROW(std::rethrow_exception(unlucky.error()), IoError);
  EXPECT_EQ(grandchild.state(), JobState::DependentFailed);
  EXPECT_THAT(child.message(), HasSubstr("'unlucky'"));
  EXPECT_THAT(control.jobs(JobState::Failed), ElementsAre(grandchild, child, unlucky));
}

TEST(JobControl, RefusesCyclesAndDependenciesThatWereNeverAdded) {
  ControlledJob a("a", succeed);
  ControlledJob b("b", succeed);
  a.add_depending_job(b);
  b.add_depending_job(a);
  JobControl control("g");
  control.add_job(a);
  EXPECT_THAT(message_of<InvalidArgument>([&] { control.run(); }), HasSubstr("never added"));
  control.add_job(b);
  EXPECT_THAT(message_of<InvalidArgument>([&] { control.run(); }), HasSubstr("on itself"));
}

TEST(JobControl, FailsJobsThatAreAddedWithSuchFaultsWhileItRuns) {
  JobControl control("g");
  ControlledJob cyclic("cyclic", succeed);
  ControlledJob stray("stray", succeed);
  cyclic.add_depending_job(cyclic);
  stray.add_depending_job({"never added", succeed});
  control.add_job({"adder", [&](const JobAttempt&) { control.add_jobs({cyclic, stray}); }});
  control.run_until_finished();
  EXPECT_THAT(cyclic.message(), HasSubstr("cycle"));
  EXPECT_THAT(stray.message(), HasSubstr("never added"));
}

TEST(JobControl, BoundsParallelismAndKillsAndFailsJobs) {
  std::latch started(2);
  std::vector<ControlledJob> jobs = {
      endless_job(started), endless_job(started), {"third", succeed}, {"fourth", succeed}};
  JobControl control("g", 2);
  control.add_jobs(jobs);
  std::jthread runner([&] { control.run_until_finished(); });
  started.wait();
  EXPECT_THAT(control.jobs(JobState::Running), ElementsAre(jobs[0], jobs[1]));
  EXPECT_THAT(control.jobs(JobState::Ready), ElementsAre(jobs[2], jobs[3]));
  jobs[3].kill_job();
  jobs[0].kill_job();
  jobs[1].fail_job("enough");
  EXPECT_EQ(jobs[1].state(), JobState::Failed);
  runner.join();
  EXPECT_EQ(jobs[0].message(), "killed: stopped");
  EXPECT_EQ(jobs[1].message(), "enough");
  EXPECT_THAT(control.jobs(JobState::Success), ElementsAre(jobs[2]));
}

TEST(JobControl, StartsNothingWhileSuspendedAndStopsWithoutKilling) {
  std::latch started(1);
  const ControlledJob endless = endless_job(started);
  {
    JobControl control("g", 4);
    control.suspend();
    EXPECT_EQ(control.state(), State::Ready);
    std::latch suspended(1);
    control.add_job({"pauser", [&](const JobAttempt&) {
                       control.suspend();
                       control.add_job(endless);
                       suspended.count_down();
                     }});
    std::jthread runner([&] { control.run(); });
    suspended.wait();
    while (control.jobs(JobState::Success).empty()) std::this_thread::yield();
    EXPECT_EQ(control.state(), State::Suspended);
    EXPECT_EQ(endless.state(), JobState::Waiting);
    control.resume();
    started.wait();
    control.stop();
    runner.join();
    EXPECT_EQ(control.state(), State::Stopped);
    EXPECT_EQ(endless.state(), JobState::Running);
  }
  EXPECT_EQ(endless.state(), JobState::Failed);
}

TEST(JobControl, KeepsAStopThatComesBeforeRun) {
  JobControl control("g");
  const ControlledJob job("job", succeed);
  control.add_job(job);
  control.stop();
  control.run();
  EXPECT_EQ(control.state(), State::Stopped);
  EXPECT_EQ(job.state(), JobState::Waiting);
}

TEST_F(TableTest, ASecondAttemptOvertakesAStraggler) {
  Writer writer(path, "k:int", "", options);
  std::array<std::optional<CommitResult>, 2> results;
  const auto work = [&](const JobAttempt& attempt) {
    if (attempt.number == 0) wait_for_stop(attempt);
    results.at(attempt.number) = put(writer, "a", {static_cast<int>(attempt.number)});
  };
  JobControl control("g", 3);
  control.add_job({"a", work, {.straggler_after = std::chrono::milliseconds(1)}});
  control.run_until_finished();
  writer.close();
  EXPECT_THAT(results, ElementsAre(CommitResult::Superseded, CommitResult::Committed));
  EXPECT_EQ(rows(), Texts{"1"});
}

}  // namespace
}  // namespace zebra::test
