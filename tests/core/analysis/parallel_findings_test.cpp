#include "core/analysis/findings_support.hpp"

namespace poolscope::testing {
namespace {

using ::testing::HasSubstr;

TEST(ParallelFindingsVirtual, BlockingMattersOnlyWhileWorkIsQueued) {
  expect_healthy(pool("fork-join", "threads = 4") +
                 job("every = '10ms', for = '1s'", "{ io = '35ms' }"));
  const Finding finding = expect_cured(
      pool("fork-join", "threads = 4") + job("every = '10ms', for = '1s'", "{ io = '60ms' }"),
      {"blocking-in-fork-join"});
  EXPECT_THAT(finding.text, HasSubstr("of its 4 workers were blocked"));
  expect_healthy(pool("fork-join", "threads = 4") +
                 job("every = '10ms', for = '1s'", "{ io = '60ms', managed = true }"));
}

TEST(ParallelFindingsVirtual, BlockingIsFoundInSplitsStreamsAndPinnedThreads) {
  expect_cured(pool("fork-join", "threads = 4") +
                   job("count = 1", "{ split = 64, threshold = 1, each = { io = '20ms' } }"),
               {"blocking-in-fork-join"});
  expect_cured(fixed(2) + job("count = 2", "{ stream = 100, each = { io = '20ms' } }"),
               {"blocking-in-fork-join"});
  const Finding finding = expect_cured(
      pool("virtual", "threads = 2") + job("count = 50", "{ io = '20ms', pinned = true }"),
      {"blocking-in-fork-join"});
  EXPECT_THAT(finding.text, HasSubstr("pinned"));
}

TEST(ParallelFindingsVirtual, CoresAreIdleWhenThePoolIsMuchSmallerThanTheMachine) {
  expect_healthy(fixed(7) + job("count = 200", "{ cpu = '5ms' }"));
  const Finding finding =
      expect_cured(fixed(4) + job("count = 200", "{ cpu = '5ms' }"), {"idle-cores"});
  EXPECT_THAT(finding.text, HasSubstr("4 of 8 cores"));
  expect_cured(pool("fork-join", "threads = 2") +
                   job("count = 1", "{ split = 512, threshold = 4, each = { cpu = '1ms' } }"),
               {"idle-cores"});
  expect_cured(pool("single") + job("every = '2ms', for = '1s'", "{ cpu = '5ms' }"),
               {"idle-cores", "overload"});
}

TEST(ParallelFindingsVirtual, CoresAreIdleWithoutStealing) {
  const Finding finding =
      expect_cured(cores(4) + pool("fork-join", "threads = 4; steal = 'off'") +
                       job("count = 1", "{ split = 512, threshold = 4, each = { cpu = '1ms' } }"),
                   {"idle-cores"});
  EXPECT_THAT(finding.text, HasSubstr("may not steal"));
}

TEST(ParallelFindingsVirtual, OversubscriptionBeginsAtFourThreadsToACore) {
  expect_healthy(cores(4) + fixed(12) + job("count = 200", "{ cpu = '20ms' }"));
  const Finding finding = expect_cured(
      cores(4) + fixed(20) + job("count = 200", "{ cpu = '20ms' }"), {"oversubscribed"});
  EXPECT_THAT(finding.text, HasSubstr("on 4 cores"));
  expect_cured(cores(2) + pool("thread-per-task") + job("count = 100", "{ cpu = '20ms' }"),
               {"oversubscribed"});
  expect_healthy(cores(2) + fixed(100) + job("count = 100", "{ cpu = '100us' }, { io = '200ms' }"));
}

TEST(ParallelFindingsVirtual, TasksAreTooFineWhenOverheadRivalsTheirWork) {
  expect_healthy(cores(4) + pool("fork-join", "threads = 4") +
                 job("count = 1", "{ split = 100000, threshold = 1, each = { cpu = '1us' } }"));
  const Finding finding = expect_cured(
      cores(4) + pool("fork-join", "threads = 4") +
          job("count = 1", "{ split = 100000, threshold = 1, each = { cpu = '10ns' } }"),
      {"too-fine"});
  EXPECT_THAT(finding.text, HasSubstr("100,000 tasks"));
  expect_cured(pool("thread-per-task") + job("every = '100us', for = '100ms'", "{ cpu = '10us' }"),
               {"too-fine"});
}

TEST(ParallelFindingsVirtual, TasksAreTooCoarseWhenFewerThanTheWorkers) {
  expect_healthy(pool("fork-join", "threads = 8") +
                 job("count = 1", "{ split = 1024, threshold = 128, each = { cpu = '1ms' } }"));
  const Finding finding = expect_cured(
      pool("fork-join", "threads = 8") +
          job("count = 1", "{ split = 1024, threshold = 256, each = { cpu = '1ms' } }"),
      {"too-coarse"});
  EXPECT_THAT(finding.text, HasSubstr("4 of the 8 workers"));
  expect_cured(pool("fork-join", "threads = 8") +
                   job("count = 1", "{ split = 1024, threshold = 1024, each = { cpu = '1ms' } }"),
               {"too-coarse"});
}

TEST(ParallelFindingsVirtual, TasksAreTooCoarseWhenOneOutlastsTheRest) {
  expect_healthy(cores(4) + fixed(4) +
                 job("count = 1",
                     "{ chunks = 400, parts = 4, each = { cpu = '1ms' }, skew = { first = 0.25, "
                     "times = 1.3 } }"));
  expect_cured(cores(4) + fixed(4) +
                   job("count = 1",
                       "{ chunks = 400, parts = 4, each = { cpu = '1ms' }, skew = { first = 0.25, "
                       "times = 3 } }"),
               {"too-coarse"});
  expect_cured(cores(4) + pool("fork-join", "threads = 4") +
                   job("count = 1",
                       "{ split = 1024, threshold = 32, each = { cpu = '1ms' }, skew = { first = "
                       "0.03, times = 100 } }"),
               {"too-coarse"});
}

TEST(ParallelFindingsVirtual, WithoutTheWrittenStepsBlockingIsCuredByMoreWorkers) {
  const std::string toml = pool("fork-join", "threads = 2") + job("count = 12", "{ io = '50ms' }");
  const Report before = report_of(toml);
  ASSERT_THAT(ids_of(before), ::testing::ElementsAre("blocking-in-fork-join"));
  EXPECT_LT(report_after(*before.findings[0].fix, toml).makespan, before.makespan / 4);
}

}  // namespace
}  // namespace poolscope::testing
