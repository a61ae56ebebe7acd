#include "core/scenario/toml_pieces.hpp"

namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;

constexpr const char* one_second = "{ io = '1s' }";
constexpr const char* two_carriers = "kind = 'virtual'\nthreads = 2";

TEST(PoolKindsVirtual, EachRunsSixSleepsAsWideAsItIs) {
  for (const auto& [settings, seconds, threads] : std::vector<std::tuple<std::string, int, int>>{
           {"kind = 'sequential'", 6, 0},
           {"kind = 'thread-per-task'", 1, 6},
           {fixed(3), 2, 3},
           {"kind = 'single'", 6, 1},
           {"kind = 'cached'", 1, 6},
           {"kind = 'thread-pool'\ncore = 1\nmax = 'unbounded'\nqueue = 3", 2, 3},
           {"kind = 'scheduled'\nthreads = 2", 3, 2},
           {"kind = 'timer'", 6, 1},
           {"kind = 'fork-join'\nthreads = 2", 3, 2},
           {two_carriers, 1, 2},
           {"kind = 'mailbox'\non = 'common'", 6, 0}}) {
    SCOPED_TRACE(settings);
    const Report report = report_of(on_pool(settings, job("j", "{ count = 6 }", one_second)));
    EXPECT_EQ(report.makespan, std::chrono::seconds(seconds));
    EXPECT_EQ(report.pools.at(0).peak_threads, threads);
    EXPECT_EQ(report.work_s, 6);
    EXPECT_EQ(report.span, 1s);
  }
}

TEST(PoolKindsVirtual, PriorityOrdersTheQueueLowestFirst) {
  const Report report =
      report_of(on_pool(fixed(1, "order = 'priority'"),
                        job("bulk", "{ count = 5 }", one_second, "priority = 5") +
                            job("urgent", "{ at = '500ms' }", one_second, "priority = -1")));
  EXPECT_EQ(report.jobs.at(1).wait->max, 0.5);
}

TEST(PoolKindsVirtual, AFailureUnderExecuteCostsANewThread) {
  const auto makespan = [](const std::string& via) {
    return report_of(on_pool(fixed(1), job("j", "{ count = 3 }", "{ fail = 1 }", "via = " + via) +
                                           action("0s", "set.machine.thread_start = '1s'")))
        .makespan;
  };
  EXPECT_EQ(makespan("'execute'") - makespan("'submit'"), 2s);
}

TEST(PoolKindsVirtual, ATaskThatCanHaveNoThreadIsRejected) {
  const Report report =
      report_of("machine.max_threads = 4\n[[pool]]\nname = 'p'\nkind = 'thread-per-task'\n" +
                job("j", "{ count = 6 }", one_second));
  EXPECT_THAT(outcomes(report.jobs.at(0)), ElementsAre(4, 2, 0, 0, 0, 0));
}

TEST(PoolKindsVirtual, ShutdownNowInterruptsOnlyTasksThatListen) {
  for (const std::string& pool : {fixed(2), std::string(two_carriers)}) {
    const std::string stop = action("300ms", "shutdown_now = 'p'");
    const Report report = report_of(on_pool(pool, job("j", "{ count = 3 }", one_second) + stop));
    EXPECT_THAT(outcomes(report.jobs.at(0)), ElementsAre(0, 0, 0, 0, 3, 0));
    EXPECT_LE(report.makespan, 300ms);
  }
  const Report deaf =
      report_of(on_pool(fixed(2), job("j", "{ count = 3 }", one_second, "interruptible = false") +
                                      action("300ms", "shutdown_now = 'p'")));
  EXPECT_THAT(outcomes(deaf.jobs.at(0)), ElementsAre(2, 0, 0, 0, 1, 0));
  EXPECT_EQ(deaf.work_s, 2);
}

TEST(ScheduledVirtual, AFixedRateNeverOverlapsAndAFixedDelayCountsFromTheEnd) {
  const std::string pool = "kind = 'scheduled'\nthreads = 4";
  const Report rate =
      report_of(on_pool(pool, job("j", "{ every = '250ms', for = '1s' }", one_second)));
  EXPECT_EQ(rate.jobs.at(0).completed, 4);
  EXPECT_EQ(rate.jobs.at(0).wait->max, 2.25);
  const std::string delayed = job("j", "{ delay = '2s', for = '7s' }", one_second);
  EXPECT_EQ(report_of(on_pool(pool, delayed)).jobs.at(0).completed, 3);
  EXPECT_EQ(report_of(on_pool("kind = 'timer'", delayed)).jobs.at(0).completed, 4);
}

TEST(ScheduledVirtual, AFailureEndsItsOwnJobOrOnATimerEveryJob) {
  const std::string jobs = job("good", "{ every = '1s', count = 9 }", "") +
                           job("bad", "{ at = '2500ms', every = '1s', count = 9 }", "{ fail = 1 }");
  const Report scheduled = report_of(on_pool("kind = 'scheduled'", jobs));
  EXPECT_EQ(scheduled.jobs.at(0).completed, 9);
  EXPECT_EQ(scheduled.jobs.at(1).arrived, 1);
  EXPECT_EQ(report_of(on_pool("kind = 'timer'", jobs)).jobs.at(0).completed, 3);
}

TEST(ScheduledVirtual, ActionsChangeOrEndASchedule) {
  const std::string toml =
      on_pool("kind = 'scheduled'", job("j", "{ every = '1s', for = '10s' }", ""));
  const auto runs = [&](const char* what) {
    return report_of(toml + action("4500ms", what)).jobs.at(0).completed;
  };
  EXPECT_EQ(runs("set.job.j.arrive.every = '500ms'"), 16);
  EXPECT_EQ(runs("set.job.j.pool = 'common'"), 10);
  EXPECT_EQ(runs("cancel = 'j'"), 5);
  EXPECT_EQ(runs("shutdown = 'p'"), 5);
}

TEST(VirtualThreadsVirtual, OnlyAPinnedWaitKeepsTheCarrier) {
  const auto makespan = [](const std::string& step) {
    return report_of(on_pool(two_carriers, "[[resource]]\nname = 'db'\npermits = 99\n" +
                                               job("j", "{ count = 6 }", step) +
                                               job("a", "[]", one_second, "pool = 'common'")))
        .makespan;
  };
  EXPECT_EQ(makespan("{ io = '1s', pinned = true }"), 3s);
  EXPECT_EQ(makespan("{ hold = 'db', steps = { io = '1s' } }"), 1s);
  EXPECT_EQ(makespan("{ hold = 'db', steps = { io = '1s' }, pinned = true }"), 3s);
  EXPECT_EQ(makespan("{ call = 'a' }"), 1s);
  EXPECT_EQ(makespan("{ call = 'a', pinned = true }"), 3s);
  EXPECT_EQ(makespan("{ split = 16, each = { io = '1s' } }"), 1s);
}

TEST(VirtualThreadsVirtual, AShutdownLetsTheWaitingOnesFinish) {
  const Report report =
      report_of(on_pool(two_carriers, job("j", "{ every = '200ms', count = 5 }", one_second) +
                                          action("500ms", "shutdown = 'p'")));
  EXPECT_THAT(outcomes(report.jobs.at(0)), ElementsAre(3, 2, 0, 0, 0, 0));
}

TEST(VirtualThreadsVirtual, FarMoreCanWaitThanThereCouldBeThreads) {
  const std::string toml = on_pool(
      two_carriers, "[[resource]]\nname = 'db'\n" +
                        job("j", "{ count = 40000 }", "{ hold = 'db', steps = { io = '1ms' } }"));
  EXPECT_EQ(report_of(toml).makespan, 40s);
  EXPECT_EQ(report_of(toml + action("1us", "shutdown_now = 'p'")).jobs.at(0).cancelled, 40'000);
}

TEST(AsyncVirtual, TheRestIsANewTaskThatThePoolMayRefuse) {
  const std::string steps = "{ io = '1s', async = true }, { cpu = '1s' }";
  const std::string arrive = "{ every = '100ms', count = 3 }";
  EXPECT_EQ(report_of(on_pool(fixed(1), job("j", arrive, steps))).makespan, 4s);
  EXPECT_THAT(outcomes(report_of(on_pool(fixed(1, "queue = 1"), job("j", arrive, steps))).jobs[0]),
              ElementsAre(2, 1, 0, 0, 0, 0));
}

TEST(MailboxVirtual, SharesItsHostWhichMayComeLaterInTheFileOrChange) {
  const std::string toml =
      on_pool("kind = 'mailbox'\non = 'host'",
              "[[pool]]\nname = 'host'\nkind = 'single'\n" + job("j", "{ count = 3 }", one_second) +
                  job("other", "{ at = '1ms' }", "{ io = '10s' }", "pool = 'host'"));
  EXPECT_EQ(report_of(toml).jobs.at(0).latency->max, 13);
  EXPECT_EQ(report_of(toml + action("1ms", "set.pool.p.on = 'common'")).jobs[0].latency->max, 3);
}

}  // namespace
}  // namespace poolscope::testing
