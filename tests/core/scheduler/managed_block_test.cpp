#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

namespace poolscope::testing {
namespace {

RUNTIME_TEST(ManagedBlocking, DoesNothingOffAWorker) {
  const auto size_while_blocking = [] {
    const ManagedBlock blocking;
    return ForkJoinPool::common().counters().pool_size;
  };
  EXPECT_EQ(size_while_blocking(), 0);
}

RUNTIME_TEST(ManagedBlocking, NestedScopesAndJoinsCountTheWorkerOutOnce) {
  ForkJoinPool pool(1);
  const auto settles_at = [&](int active) {
    return eventually([&] { return pool.counters().active_threads == active; });
  };
  pool.invoke([&] {
    const ManagedBlock outer;
    {
      const ManagedBlock inner;
      EXPECT_TRUE(settles_at(0));
    }
    EXPECT_TRUE(settles_at(0));
    Thread& joiner = Thread::current();
    Latch stolen;
    join([&] { stolen.wait(); },
         [&] {
           stolen.count_down();
           EXPECT_TRUE(eventually([&] { return joiner.is_parked(); }));
           EXPECT_EQ(pool.counters().active_threads, 1);
         });
  });
  EXPECT_TRUE(settles_at(0));
}

RUNTIME_TEST(ManagedBlocking, OneSpareServesManyBlockingCalls) {
  ForkJoinPool pool(1);
  pool.invoke([&] {
    std::shared_ptr<Thread> first;
    for (int round = 0; round < 20; ++round) {
      std::shared_ptr<Thread> spare;
      Latch ran;
      const Forked<void> task = fork([&] {
        spare = Thread::current().shared_from_this();
        ran.count_down();
      });
      const ManagedBlock blocking;
      ran.wait();
      if (round == 0) first = spare;
      EXPECT_EQ(spare, first);
      EXPECT_TRUE(eventually([&] { return pool.counters().active_threads == 0; }));
    }
  });
}

VIRTUAL_TEST(ManagedBlocking, SparesTakeNoWorkOnceNobodyBlocksAndEndAfterTheirKeepAlive) {
  ForkJoinPool pool({.parallelism = 1, .keep_alive = 1s});
  for (int i = 0; i < 3; ++i) {
    pool.execute([] {
      const ManagedBlock blocking;
      this_thread::sleep_for(10ms);
    });
  }
  this_thread::sleep_for(100ms);
  const auto work = [] { this_thread::compute(100ms); };
  pool.invoke([&] { join(work, work); });
  EXPECT_GE(this_thread::now(), Instant(300ms));
  EXPECT_EQ(pool.counters().pool_size, 4);
  this_thread::sleep_for(1s);
  EXPECT_EQ(pool.counters().pool_size, 1);
}

}  // namespace
}  // namespace poolscope::testing
