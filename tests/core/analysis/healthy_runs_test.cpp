#include "core/analysis/findings_support.hpp"

namespace poolscope::testing {
namespace {

constexpr int seeds = 5;

std::string seed(int number) { return fmt::format("seed = {}\n", number); }

/// Calls `check` with a seed and the arrivals that keep that many servers 30 to 80% busy with
/// tasks of 10 ms.
template <class Check>
void for_poisson_loads(int servers, const Check& check) {
  for (const int percent : {30, 55, 80}) {
    for (int number = 1; number <= seeds; ++number) {
      check(seed(number), fmt::format("poisson = '{}/s', count = 3000", percent * servers));
    }
  }
}

TEST(HealthyRunsVirtual, PoissonLoadsOnThreadPools) {
  for (const int threads : {1, 4, 16}) {
    for_poisson_loads(threads, [&](const std::string& top, const std::string& arrive) {
      expect_healthy(top + fixed(threads) + job(arrive, "{ io = { exp = '10ms' } }"));
      expect_healthy(top +
                     pool("thread-pool", fmt::format("core = {}; max = 64; queue = 500", threads)) +
                     job(arrive, "{ cpu = '1ms' }, { io = '9ms' }", "timeout = '2s'"));
    });
  }
}

TEST(HealthyRunsVirtual, PoissonLoadsThatCompute) {
  for_poisson_loads(4, [](const std::string& top, const std::string& arrive) {
    expect_healthy(top + fixed(4) + job(arrive, "{ cpu = { exp = '10ms' } }"));
    expect_healthy(top + cores(4) + pool("fork-join") +
                   job(arrive, "{ split = 4, each = { cpu = '2.5ms' } }"));
  });
}

TEST(HealthyRunsVirtual, PoissonLoadsWithLongTails) {
  for_poisson_loads(8, [](const std::string& top, const std::string& arrive) {
    expect_healthy(top + fixed(8) + job(arrive, "{ io = { median = '6ms', p99 = '60ms' } }"));
  });
}

TEST(HealthyRunsVirtual, PoissonLoadsOnAResource) {
  for (const int permits : {1, 10}) {
    for_poisson_loads(permits, [&](const std::string& top, const std::string& arrive) {
      expect_healthy(top + fixed(100) + resource("db", permits) +
                     job(arrive, "{ cpu = '1ms' }, { hold = 'db', steps = [{ io = '10ms' }] }"));
    });
  }
}

TEST(HealthyRunsVirtual, PoolsThatGrowWithAModestLoad) {
  for (const std::string_view kind : {"cached", "thread-per-task", "virtual"}) {
    expect_healthy(pool(kind) + job("poisson = '500/s', for = '3s'",
                                    "{ cpu = '1ms' }, { io = { exp = '50ms' } }"));
  }
}

TEST(HealthyRunsVirtual, ManyVirtualThreadsThatWait) {
  expect_healthy(pool("virtual") + job("count = 10000", "{ io = '1s' }"));
  expect_healthy(pool("virtual") +
                 job("poisson = '5000/s', for = '2s'", "{ cpu = '200us' }, { io = '500ms' }"));
}

TEST(HealthyRunsVirtual, BatchesThatAreSplitWell) {
  for (const int workers : {1, 2, 8, 32}) {
    for (const std::string_view steps :
         {"{ split = 8192, threshold = 8, each = { cpu = { exp = '100us' } } }",
          "{split = 4096, threshold = 4, each = {cpu = '1ms'}, skew = {first = 0.1, times = 8}}",
          "{ fib = 18, strand = '100us' }", "{ stream = 10000, each = { cpu = '100us' } }",
          "{ chunks = 6400, parts = 64, each = { cpu = '100us' } }"}) {
      expect_healthy(cores(workers) + pool("fork-join") + job("count = 1", steps));
    }
  }
}

TEST(HealthyRunsVirtual, PeriodicJobsThatKeepTheirTimes) {
  expect_healthy(pool("scheduled", "threads = 2") +
                 job("every = '100ms', for = '10s'", "{ io = '60ms' }") +
                 job("delay = '1s', for = '10s'", "{ cpu = '300ms' }", "", "k"));
  expect_healthy(pool("timer") + job("every = '1s', for = '20s'", "{ io = '50ms' }") +
                 job("every = '2s', for = '20s'", "{ io = '80ms' }", "", "k"));
}

TEST(HealthyRunsVirtual, ClientsThatWaitForTheirAnswers) {
  for (int number = 1; number <= seeds; ++number) {
    for (const std::string_view arrive : {"clients = 8, for = '3s'", "clients = 40, for = '3s'",
                                          "clients = 100, think = { exp = '400ms' }, for = '5s'"}) {
      expect_healthy(seed(number) + fixed(8) + job(arrive, "{ io = { exp = '20ms' } }"));
    }
  }
}

TEST(HealthyRunsVirtual, ServicesThatCallEachOther) {
  expect_healthy(fixed(20) + fixed(20, "", "back") +
                 job("poisson = '100/s', for = '10s'", "{ call = 'q', count = 3 }") +
                 job("", "{ io = { exp = '30ms' } }, { fail = 0.01 }",
                     "pool = 'back'; retry = { times = 2 }", "q"));
}

}  // namespace
}  // namespace poolscope::testing
