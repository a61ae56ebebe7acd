#include "core/analysis/findings_support.hpp"

namespace poolscope::testing {
namespace {

using ::testing::HasSubstr;

TEST(WaitFindingsVirtual, ParentsStarveTheirChildrenOnceTheyFillThePool) {
  expect_healthy(fixed(3) + job("count = 2", "{ io = '10ms' }, { call = 'child' }") +
                 job("", "{ io = '5ms' }", "", "child"));
  const Finding finding =
      expect_cured(fixed(3) + job("count = 3", "{ io = '10ms' }, { call = 'child' }") +
                       job("", "{ io = '5ms' }", "", "child"),
                   {"starvation-deadlock"});
  EXPECT_THAT(finding.text, HasSubstr("3 threads waiting"));
}

TEST(WaitFindingsVirtual, AHigherMaxDoesNotEndStarvation) {
  const Finding finding = expect_cured(pool("thread-pool", "core = 2; max = 10; queue = 100") +
                                           job("count = 2", "{ io = '10ms' }, { call = 'child' }") +
                                           job("", "{ io = '5ms' }", "", "child"),
                                       {"starvation-deadlock"});
  EXPECT_THAT(finding.text, HasSubstr("only if its queue were full"));
}

TEST(WaitFindingsVirtual, StarvationIsCuredInChainsForksAndAcrossPools) {
  expect_cured(fixed(2) + job("count = 4", "{ io = '10ms' }, { call = 'child' }") +
                   job("", "{ call = 'leaf', count = 2, wait = 'each' }", "", "child") +
                   job("", "{ io = '1ms' }", "", "leaf"),
               {"starvation-deadlock"});
  expect_cured(cores(2) + fixed(2) + job("count = 1", "{ split = 64, each = { cpu = '1ms' } }"),
               {"starvation-deadlock"});
  expect_cured(fixed(1) + fixed(1, "", "q") +
                   job("count = 1", "{ io = '10ms' }, { call = 'child' }") +
                   job("", "{ call = 'back' }", "pool = 'q'", "child") +
                   job("", "{ io = '1ms' }", "", "back"),
               {"starvation-deadlock"});
}

TEST(WaitFindingsVirtual, PinnedCarriersStarveTheHolderOfALock) {
  expect_cured(pool("virtual", "threads = 2") + resource("lock", 1) +
                   job("count = 1", "{ hold = 'lock', steps = [{ io = '50ms' }] }") +
                   job("at = '10ms', count = 2",
                       "{ hold = 'lock', steps = [{ io = '1ms' }], pinned = true }", "", "pinner"),
               {"starvation-deadlock"});
}

TEST(WaitFindingsVirtual, HoldersDeadlockOnceTheyHaveEveryPermit) {
  expect_healthy(
      fixed(3) + resource("db", 4) +
      job("count = 3",
          "{ hold = 'db', steps = [{ io = '10ms' }, { hold = 'db', steps = [{ io = '1ms' }] }] }"));
  const Finding finding = expect_cured(fixed(4) + resource("db", 4) +
                                           job("count = 9",
                                               "{ hold = 'db', steps = [{ io = '10ms' }, { hold = "
                                               "'db', steps = [{ io = '1ms' }] }] }"),
                                       {"resource-deadlock"});
  EXPECT_THAT(finding.text, HasSubstr("\"db\" has 4 permits, none free"));
  expect_cured(pool("virtual") + resource("db", 4) +
                   job("count = 9",
                       "{ hold = 'db', steps = [{ io = '10ms' }, { hold = 'db', steps = [{ io = "
                       "'1ms' }] }] }"),
               {"resource-deadlock"});
}

TEST(WaitFindingsVirtual, LocksInOppositeOrdersArePutInOne) {
  expect_cured(
      fixed(2) + resource("a", 1) + resource("b", 1) +
          job("count = 1",
              "{ hold = 'a', steps = [{ io = '10ms' }, { hold = 'b', steps = [{ io = '1ms' }] }] "
              "}") +
          job("count = 1",
              "{ hold = 'b', steps = [{ io = '10ms' }, { hold = 'a', steps = [{ io = '1ms' }] }] }",
              "", "k"),
      {"resource-deadlock"});
}

TEST(WaitFindingsVirtual, ADiscardedTaskIsLostOnlyToThoseWhoWait) {
  expect_cured(fixed(1, "queue = 1; on_full = 'discard'") + job("count = 5", "{ io = '10ms' }"),
               {"burst-rejections"});
  const Finding finding =
      expect_cured(fixed(8) + fixed(1, "queue = 2; on_full = 'discard-oldest'", "q") +
                       job("every = '1ms', count = 6", "{ call = 'child' }") +
                       job("", "{ io = '50ms' }", "pool = 'q'", "child"),
                   {"lost-future"});
  EXPECT_THAT(finding.text, HasSubstr("\"q\" discarded 3 tasks"));
  expect_cured(pool("virtual") + fixed(1, "queue = 0; on_full = 'discard'", "q") +
                   job("count = 3", "{ call = 'child' }") +
                   job("", "{ io = '50ms' }", "pool = 'q'", "child"),
               {"lost-future"});
}

TEST(WaitFindingsVirtual, AResourceIsTheBottleneckOnceDemandPassesItsPermits) {
  expect_healthy(fixed(50) + resource("db", 4) +
                 job("every = '10ms', for = '3s'", "{ hold = 'db', steps = [{ io = '38ms' }] }"));
  const Finding finding = expect_cured(
      fixed(50) + resource("db", 4) +
          job("every = '10ms', for = '3s'", "{ hold = 'db', steps = [{ io = '50ms' }] }"),
      {"resource-bottleneck"});
  EXPECT_THAT(finding.text, HasSubstr("at most 80 requests a second"));
}

TEST(WaitFindingsVirtual, ABottleneckExplainsTheQueueInFrontOfIt) {
  expect_cured(fixed(6) + resource("db", 4) +
                   job("every = '10ms', for = '3s'", "{ hold = 'db', steps = [{ io = '55ms' }] }"),
               {"resource-bottleneck"});
  expect_cured(pool("thread-pool", "core = 8; max = 64") + resource("lock", 1) +
                   job("poisson = '300/s', for = '3s'",
                       "{ cpu = '1ms' }, { hold = 'lock', steps = [{ cpu = '5ms' }] }"),
               {"resource-bottleneck"});
  expect_cured(pool("virtual") + resource("db", 10) +
                   job("poisson = '500/s', for = '3s'",
                       "{ hold = 'db', steps = [{ io = { exp = '40ms' } }] }"),
               {"resource-bottleneck"});
}

TEST(WaitFindingsVirtual, ASlowDatabaseIsFoundInPartOfARun) {
  expect_cured(
      fixed(100) + resource("db", 10) +
          job("poisson = '200/s', for = '12s'", "{ hold = 'db', steps = [{ io = '10ms' }] }") +
          "[[action]]\nat = '8s'\nset = { 'job.j.steps.0.steps.0.io' = '100ms' }\n",
      {"resource-bottleneck"});
}

}  // namespace
}  // namespace poolscope::testing
