#include "core/analysis/findings_support.hpp"

namespace poolscope::testing {
namespace {

using ::testing::HasSubstr;

TEST(LoadFindingsVirtual, OverloadBeginsWhereDemandPassesTheThreads) {
  expect_healthy(fixed(4) + job("every = '10ms', for = '5s'", "{ io = '39ms' }"));
  const Finding finding =
      expect_cured(fixed(4) + job("every = '10ms', for = '5s'", "{ io = '44ms' }"), {"overload"});
  EXPECT_THAT(
      finding.text,
      HasSubstr("100 tasks a second, but with 4 threads and 44.1 ms a task it can finish 91"));
}

TEST(LoadFindingsVirtual, OverloadShowsInEveryKindOfPool) {
  expect_cured(
      fixed(4, "queue = 20") + job("poisson = '200/s', for = '5s'", "{ io = { exp = '40ms' } }"),
      {"overload"});
  expect_cured(
      fixed(4, "queue = 0") + job("poisson = '200/s', for = '5s'", "{ io = { exp = '40ms' } }"),
      {"overload"});
  expect_cured(fixed(4, "queue = 8; on_full = 'discard-oldest'") +
                   job("poisson = '200/s', for = '5s'", "{ io = '40ms' }"),
               {"overload"});
  expect_cured(fixed(2, "queue = 4; on_full = 'caller-runs'") +
                   job("every = '10ms', for = '1s'", "{ io = '100ms' }"),
               {"overload"});
  expect_cured(pool("single") + job("every = '10ms', for = '1s'", "{ io = '20ms' }"), {"overload"});
  expect_cured(pool("sequential") + job("every = '10ms', for = '1s'", "{ io = '20ms' }"),
               {"overload"});
  expect_cured(pool("mailbox", "on = 'host'") + fixed(4, "", "host") +
                   job("every = '10ms', for = '1s'", "{ io = '20ms' }"),
               {"overload"});
}

TEST(LoadFindingsVirtual, OverloadOfTheCoresAsksForCores) {
  const Finding finding = expect_cured(
      cores(2) + fixed(4) + job("every = '2ms', for = '2s'", "{ cpu = '6ms' }"), {"overload"});
  EXPECT_THAT(finding.text, HasSubstr("needs 3 cores"));
  expect_cured(cores(2) + pool("fork-join", "threads = 2") +
                   job("every = '2ms', for = '2s'", "{ cpu = '6ms' }"),
               {"overload"});
}

TEST(LoadFindingsVirtual, OverloadIsFoundInPartOfARun) {
  expect_cured(fixed(6) + job("poisson = ['50/s', '500/s'], for = '10s'", "{ io = '20ms' }"),
               {"overload"});
  expect_cured(fixed(8) + job("poisson = '200/s', for = '30s'", "{ io = '10ms' }") +
                   "[[action]]\nat = '10s'\nset = { 'job.j.steps.0.io' = '100ms' }\n" +
                   "[[action]]\nat = '13s'\nset = { 'job.j.steps.0.io' = '10ms' }\n",
               {"overload"});
}

TEST(LoadFindingsVirtual, ABatchIsNoOverload) {
  expect_healthy(fixed(4) + job("count = 500", "{ io = '10ms' }"));
  expect_healthy(fixed(4) + job("every = '1ms', count = 50", "{ io = '100ms' }"));
}

TEST(LoadFindingsVirtual, APoolThatWaitsForAnOverloadedOneIsNotBlamed) {
  const Finding finding = expect_cured(fixed(20) + fixed(2, "", "back") +
                                           job("every = '10ms', for = '3s'", "{ call = 'q' }") +
                                           job("", "{ io = '40ms' }", "pool = 'back'", "q"),
                                       {"overload"});
  EXPECT_THAT(finding.text, HasSubstr("\"back\""));
}

TEST(LoadFindingsVirtual, ARoomyQueueKeepsThePoolAtItsCore) {
  expect_healthy(pool("thread-pool", "core = 4; max = 16") +
                 job("every = '10ms', for = '3s'", "{ io = '35ms' }"));
  const Finding finding = expect_cured(pool("thread-pool", "core = 4; max = 16") +
                                           job("every = '10ms', for = '3s'", "{ io = '60ms' }"),
                                       {"max-never-reached"});
  EXPECT_THAT(finding.text, HasSubstr("stayed at 4 threads"));
  expect_cured(
      pool("thread-pool", "core = 0; max = 8; queue = 500") + job("count = 100", "{ io = '50ms' }"),
      {"max-never-reached"});
  expect_healthy(pool("thread-pool", "core = 2; max = 8; queue = 2") +
                 job("every = '10ms', for = '3s'", "{ io = '75ms' }"));
}

TEST(LoadFindingsVirtual, ABurstIsRejectedOnlyBeyondThreadsAndQueue) {
  expect_healthy(fixed(4, "queue = 10") + job("count = 14", "{ io = '50ms' }"));
  const Finding finding = expect_cured(
      fixed(4, "queue = 10") + job("count = 15", "{ io = '50ms' }"), {"burst-rejections"});
  EXPECT_THAT(finding.text, HasSubstr("1 of 15 tasks"));
  expect_healthy(fixed(4, "queue = 10; on_full = 'caller-runs'") +
                 job("count = 30", "{ io = '50ms' }"));
}

TEST(LoadFindingsVirtual, FanOutsAndChanceOverflowAQueueThatTheAverageFits) {
  const Finding finding = expect_cured(
      fixed(4) + fixed(4, "queue = 5", "back") +
          job("every = '1s', for = '10s'", "{ call = 'q', count = 12, wait = 'none' }") +
          job("", "{ io = '20ms' }", "pool = 'back'", "q"),
      {"burst-rejections"});
  EXPECT_THAT(finding.text, HasSubstr("the load fits"));
  expect_cured(
      fixed(4, "queue = 1") + job("poisson = '250/s', for = '10s'", "{ io = { exp = '10ms' } }"),
      {"burst-rejections"});
  expect_cured(fixed(8, "queue = 20") +
                   job("every = '20ms', for = '20s' }, { at = '5s', every = '1ms', count = 200",
                       "{ io = '40ms' }"),
               {"burst-rejections"});
}

TEST(LoadFindingsVirtual, ShortJobsSufferOnlyWhenLongOnesFillThePool) {
  expect_healthy(fixed(4) + job("every = '100ms', for = '5s'", "{ io = '280ms' }") +
                 job("every = '70ms', for = '5s'", "{ io = '2ms' }", "", "ping"));
  const Finding finding =
      expect_cured(fixed(4) + job("at = '1s', count = 12", "{ io = '400ms' }") +
                       job("every = '70ms', for = '3s'", "{ io = '2ms' }", "", "ping"),
                   {"head-of-line"});
  EXPECT_THAT(finding.text, HasSubstr("\"ping\" needs 2"));
  expect_healthy(fixed(4) + job("count = 12", "{ io = '40ms' }") +
                 job("at = '1ms', count = 12", "{ io = '20ms' }", "", "ping"));
}

TEST(LoadFindingsVirtual, AFixQuotesNamesAndAvoidsTakenOnes) {
  expect_cured(fixed(1, "", "a.\"b\"-pool") + job("count = 4", "{ io = '400ms' }", "", "a") +
                   job("every = '70ms', for = '1s'", "{ io = '2ms' }", "", "a.\"b\""),
               {"head-of-line"});
}

TEST(LoadFindingsVirtual, WorkIsAbandonedWhenItOutlastsItsTimeOut) {
  expect_healthy(fixed(20) +
                 job("every = '50ms', for = '2s'", "{ io = '220ms' }", "timeout = '200ms'"));
  const Finding finding = expect_cured(
      fixed(20) + job("every = '50ms', for = '2s'", "{ io = '300ms' }", "timeout = '200ms'"),
      {"abandoned-work"});
  EXPECT_THAT(finding.text, HasSubstr("40 times"));
  expect_healthy(fixed(20) + job("every = '50ms', for = '2s'", "{ io = '3s' }",
                                 "timeout = '200ms'; cancel = true"));
}

TEST(LoadFindingsVirtual, AbandonedWorkExplainsThePileUpBehindIt) {
  expect_cured(
      fixed(5, "queue = 2") + job("every = '50ms', for = '10s'", "{ io = '2s' }",
                                  "timeout = '100ms'; cancel = true; interruptible = false"),
      {"abandoned-work"});
  expect_cured(
      fixed(4) + job("every = '200ms', for = '2s'", "{ cpu = '150ms' }", "timeout = '50ms'"),
      {"abandoned-work"});
}

TEST(LoadFindingsVirtual, AnOverloadThatCausesTimeOutsIsStillNamed) {
  expect_cured(fixed(4) + job("every = '10ms', for = '5s'", "{ io = '60ms' }", "timeout = '500ms'"),
               {"abandoned-work", "overload"});
}

TEST(LoadFindingsVirtual, ThreadsExplodeFromTwoHundred) {
  expect_healthy(pool("cached") + job("every = '1ms', for = '1s'", "{ io = '180ms' }"));
  expect_cured(pool("cached") + job("every = '1ms', for = '1s'", "{ io = '220ms' }"),
               {"thread-explosion"});
  expect_healthy(fixed(300) + job("every = '1ms', for = '1s'", "{ io = '220ms' }"));
  const Finding finding = expect_cured("[machine]\nmax_threads = 50\n" + pool("thread-per-task") +
                                           job("every = '1ms', for = '1s'", "{ io = '100ms' }"),
                                       {"thread-explosion"});
  EXPECT_THAT(finding.text, HasSubstr("limit of 50 threads"));
}

TEST(LoadFindingsVirtual, ScheduledTasksAreLateBehindALongOne) {
  expect_healthy(pool("scheduled", "threads = 1") +
                 job("every = '1s', for = '5s'", "{ io = '15ms' }") +
                 job("every = '100ms', for = '5s'", "{ io = '1ms' }", "", "beat"));
  const Finding finding = expect_cured(
      pool("scheduled", "threads = 1") + job("every = '1s', for = '5s'", "{ io = '400ms' }") +
          job("every = '100ms', for = '5s'", "{ io = '1ms' }", "", "beat"),
      {"late-schedule"});
  EXPECT_THAT(finding.text, HasSubstr("\"beat\" started up to 400 ms"));
  expect_cured(pool("timer") + job("delay = '1s', for = '5s'", "{ io = '400ms' }") +
                   job("every = '100ms', for = '5s'", "{ io = '1ms' }", "", "beat"),
               {"late-schedule"});
}

TEST(LoadFindingsVirtual, AJobThatOutlastsItsPeriodIsLateOnAnyNumberOfThreads) {
  const Finding finding = expect_cured(
      pool("scheduled", "threads = 4") + job("every = '100ms', for = '3s'", "{ io = '150ms' }"),
      {"late-schedule"});
  EXPECT_THAT(finding.text, HasSubstr("due every 100 ms"));
}

TEST(LoadFindingsVirtual, AStoppedRunHasTheFindingsOfWhatItHasDone) {
  const auto stopped = [](std::string_view time) {
    int asked = 0;
    const std::string toml =
        fixed(4) + job("every = '10ms', for = '600min'", fmt::format("{{ io = '{}' }}", time));
    const Report report = report_with_fixes(toml, [&] { return ++asked > 3; });
    EXPECT_EQ(report.outcome, RunOutcome::stopped);
    return ids_of(report);
  };
  EXPECT_THAT(stopped("30ms"), ::testing::IsEmpty());
  EXPECT_THAT(stopped("60ms"), ::testing::ElementsAre("overload"));
}

}  // namespace
}  // namespace poolscope::testing
