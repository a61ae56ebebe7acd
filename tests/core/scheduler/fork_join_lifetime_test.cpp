#include <cstdlib>
#include <ctime>
#include <iostream>
#include <memory>

#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

namespace poolscope::testing {
namespace {

int rounds() { return Context::current().runtime().is_virtual() ? 5 : 200; }

RUNTIME_TEST(ForkJoinLifetime, HandlesOutliveTheirPool) {
  Forked<int> forked;
  Future<int> future;
  {
    ForkJoinPool pool(2);
    forked = pool.invoke([] { return fork([] { return 1; }); });
    future = pool.submit([] { return 2; });
  }
  EXPECT_EQ(forked.join() + future.get(), 3);
}

RUNTIME_TEST(ForkJoinLifetime, PoolMayBeDestroyedAsSoonAsAnotherThreadsTaskHasRun) {
  for (int round = 0; round < rounds(); ++round) {
    Latch ran;
    ThreadGroup submitters;
    auto pool = std::make_unique<ForkJoinPool>(2);
    pool->execute([] {});
    submitters.start({.name = "submitter"},
                     [&ran, &target = *pool] { target.execute([&ran] { ran.count_down(); }); });
    ran.wait();
    EXPECT_FALSE(pool->is_shutdown());
    pool.reset();
  }
}

RUNTIME_TEST(ForkJoinLifetime, PoolDoesNotTerminateWhileShutdownNowIsStillCancelling) {
  Latch started;
  Latch dropping;
  Latch release;
  ThreadGroup stoppers;
  ForkJoinPool pool(1);
  pool.execute([&] {
    started.count_down();
    EXPECT_THROW(this_thread::sleep_for(1h), Interrupted);
  });
  started.wait();
  const auto linger = [&](void* /*nothing*/) {
    dropping.count_down();
    release.wait();
  };
  pool.execute([slow_to_drop = std::shared_ptr<void>(nullptr, linger)] {});
  const Future<void> last = pool.submit([] {});
  stoppers.start({.name = "stopper"}, [&] { pool.shutdown_now(); });
  dropping.wait();
  EXPECT_TRUE(eventually([&] { return pool.counters().running_threads == 0; }));
  EXPECT_FALSE(pool.is_terminated());
  release.count_down();
  EXPECT_TRUE(pool.await_termination(1h));
  EXPECT_TRUE(last.is_cancelled());
}

RUNTIME_TEST(ForkJoinLifetime, CancellingADetachedForkIsNoUncaughtException) {
  Latch forked;
  {
    ForkJoinPool pool(1);
    pool.execute([&] {
      fork([] { ADD_FAILURE() << "a cancelled task ran"; }).detach();
      forked.count_down();
      EXPECT_THROW(this_thread::sleep_for(1h), Interrupted);
    });
    forked.wait();
    pool.shutdown_now();
  }
  EXPECT_THAT(uncaught_exceptions(), ::testing::IsEmpty());
}

RUNTIME_TEST(ForkJoinLifetime, EveryTaskAcceptedBeforeAShutdownRuns) {
  for (int round = 0; round < rounds() / 5; ++round) {
    std::atomic<int> accepted = 0;
    std::atomic<int> ran = 0;
    {
      Latch under_way(3);
      ForkJoinPool pool(5);
      ThreadGroup submitters;
      const auto flood = [&] {
        under_way.count_down();
        try {
          for (int i = 0; i < 200; ++i, ++accepted) pool.execute([&ran] { ++ran; });
        } catch (const Rejected&) {
          EXPECT_TRUE(pool.is_shutdown());
        }
      };
      for (int i = 0; i < 3; ++i) submitters.start({.name = "submitter"}, flood);
      under_way.wait();
      pool.shutdown();
    }
    EXPECT_EQ(ran, accepted);
  }
}

TEST(ForkJoinLifetime, PoolAtRestUsesNoProcessorTime) {
  ForkJoinPool pool(4);
  for (int i = 0; i < 100; ++i) pool.invoke([] { join([] {}, [] {}); });
  ASSERT_TRUE(eventually([&] { return pool.counters().running_threads == 0; }));
  const std::clock_t before = std::clock();
  this_thread::sleep_for(200ms);
  EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 100);
}

TEST(ForkJoinLifetime, GlobalPoolFinishesItsWorkAsTheProgramExits) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto exit_with_work_queued = [] {
    static ForkJoinPool pool(2);
    pool.invoke([] {});
    pool.execute([] {
      if (eventually([] { return pool.is_shutdown(); })) std::cerr << "finished";
    });
    std::exit(0);
  };
  EXPECT_EXIT(exit_with_work_queued(), ::testing::ExitedWithCode(0), "finished");
}

}  // namespace
}  // namespace poolscope::testing
