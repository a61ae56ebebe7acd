#include <string>

#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

// Behaviours of java.util.concurrent.ForkJoinPool. docs/java.md explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;

RUNTIME_TEST(ForkJoinJdk, FJP_1_WorkersStartOnDemand) {
  Latch release;
  ForkJoinPool pool(4);
  EXPECT_EQ(pool.counters().parallelism, 4);
  EXPECT_EQ(pool.counters().pool_size, 0);
  pool.execute([&] { release.wait(); });
  EXPECT_EQ(pool.counters().pool_size, 1);
  for (int i = 0; i < 9; ++i) pool.execute([&] { release.wait(); });
  EXPECT_EQ(pool.counters().pool_size, 4);
  release.count_down();
  EXPECT_EQ(ForkJoinPool().parallelism(), test_cores);
}

std::vector<std::string> order_of_forks_and_submissions(DequeOrder order) {
  Log<std::string> ran;
  {
    Latch started;
    Latch submitted;
    ForkJoinPool pool({.parallelism = 1, .rules = {.order = order}});
    pool.execute([&] {
      started.count_down();
      submitted.wait();
      for (const char* name : {"1", "2", "3"}) fork([&ran, name] { ran.add(name); }).detach();
    });
    started.wait();
    for (const char* name : {"X", "Y"}) pool.execute([&ran, name] { ran.add(name); });
    submitted.count_down();
  }
  return ran.entries();
}

RUNTIME_TEST(ForkJoinJdk, FJP_2_OwnerTakesItsForksBeforeSubmissions) {
  EXPECT_THAT(order_of_forks_and_submissions(DequeOrder::lifo),
              ElementsAre("3", "2", "1", "X", "Y"));
  EXPECT_THAT(order_of_forks_and_submissions(DequeOrder::fifo),
              ElementsAre("1", "2", "3", "X", "Y"));
}

RUNTIME_TEST(ForkJoinJdk, FJP_3_ThiefTakesTheOldestTask) {
  for (const DequeOrder order : {DequeOrder::lifo, DequeOrder::fifo}) {
    Log<int> ran;
    Latch all_ran(4);
    ForkJoinPool pool({.parallelism = 2, .rules = {.order = order}});
    pool.invoke([&] {
      for (int number = 1; number <= 4; ++number) {
        fork([&, number] {
          ran.add(number);
          all_ran.count_down();
        }).detach();
      }
      all_ran.wait();
    });
    EXPECT_THAT(ran.entries(), ElementsAre(1, 2, 3, 4));
    EXPECT_EQ(pool.counters().steals, 4);
  }
}

RUNTIME_TEST(ForkJoinJdk, FJP_4_JoinerRunsItsUnstolenChildInPlace) {
  Log<std::string> ran;
  ForkJoinPool pool(1);
  pool.invoke([&] {
    auto first = fork([&] { ran.add("1"); });
    fork([&] { ran.add("2"); }).detach();
    fork([&] { ran.add("3"); }).detach();
    first.join();
    ran.add("joined");
  });
  EXPECT_EQ(pool.invoke([&] { return pool.submit([] { return 7; }).get(); }), 7);
  EXPECT_THAT(ran.entries(), ElementsAre("1", "joined", "3", "2"));
  EXPECT_EQ(pool.counters().pool_size, 1);
}

RUNTIME_TEST(ForkJoinJdk, FJP_5_JoinerRunsTheSubtasksOfItsStolenChild) {
  ForkJoinPool pool(2);
  pool.invoke([&] {
    const Thread* grandchild_thread = nullptr;
    Latch stolen;
    Latch grandchild_ran;
    auto child = fork([&] {
      stolen.count_down();
      EXPECT_TRUE(eventually([&] { return pool.counters().active_threads == 1; }));
      auto grandchild = fork([&] {
        grandchild_thread = &Thread::current();
        grandchild_ran.count_down();
      });
      grandchild_ran.wait();
    });
    stolen.wait();
    child.join();
    EXPECT_EQ(grandchild_thread, &Thread::current());
  });
  EXPECT_EQ(pool.counters().pool_size, 2);
}

RUNTIME_TEST(ForkJoinJdk, FJP_5_ParkedJoinerIsNotReplacedAndTakesNoSubmission) {
  Latch stolen;
  Latch release;
  ForkJoinPool pool(2);
  pool.execute([&] {
    auto child = fork([&] {
      stolen.count_down();
      release.wait();
    });
    stolen.wait();
    child.join();
  });
  stolen.wait();
  const Future<void> outside = pool.submit([] {});
  EXPECT_TRUE(eventually([&] {
    const ForkJoinCounters counters = pool.counters();
    return counters.running_threads == 0 && counters.active_threads == 1;
  }));
  EXPECT_EQ(pool.counters().pool_size, 2);
  EXPECT_EQ(outside.state(), TaskState::queued);
  release.count_down();
  outside.get();
}

RUNTIME_TEST(ForkJoinJdk, FJP_6_OrdinaryBlockingIsInvisibleToThePool) {
  Latch started(2);
  ForkJoinPool pool(2);
  for (int i = 0; i < 6; ++i) {
    pool.execute([&] {
      started.count_down();
      this_thread::sleep_for(1h);
    });
  }
  started.wait();
  EXPECT_TRUE(eventually([&] { return pool.counters().running_threads == 0; }));
  const ForkJoinCounters counters = pool.counters();
  EXPECT_EQ(counters.pool_size, 2);
  EXPECT_EQ(counters.active_threads, 2);
  EXPECT_EQ(counters.queued_submissions, 4);
  pool.shutdown_now();
}

RUNTIME_TEST(ForkJoinJdk, FJP_6_ComputingWorkerCountsAsRunning) {
  Latch started(2);
  Latch release;
  ForkJoinPool pool(2);
  pool.execute([&] {
    started.count_down();
    release.wait();
  });
  pool.execute([&] {
    started.count_down();
    while (!release.is_open()) this_thread::compute(100us);
  });
  started.wait();
  EXPECT_TRUE(eventually([&] { return pool.counters().running_threads == 1; }));
  EXPECT_EQ(pool.counters().active_threads, 2);
  release.count_down();
}

RUNTIME_TEST(ForkJoinJdk, FJP_9_QueuedTasksAndSubmissionsAreCountedApart) {
  Latch forked;
  Latch release;
  Latch all_ran(5);
  const auto count = [&] { all_ran.count_down(); };
  ForkJoinPool pool(1);
  pool.execute([&] {
    fork(count).detach();
    fork(count).detach();
    pool.execute(count);
    forked.count_down();
    release.wait();
  });
  forked.wait();
  pool.execute(count);
  pool.execute(count);
  EXPECT_EQ(pool.counters().queued_tasks, 3);
  EXPECT_EQ(pool.counters().queued_submissions, 2);
  release.count_down();
  all_ran.wait();
  EXPECT_EQ(pool.counters().queued_tasks, 0);
  EXPECT_EQ(pool.counters().queued_submissions, 0);
  EXPECT_EQ(pool.counters().steals, 0);
  EXPECT_EQ(pool.counters().submissions_taken, 3);
}

}  // namespace
}  // namespace poolscope::testing
