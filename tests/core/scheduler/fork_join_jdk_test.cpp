#include <array>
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

void block_managed(Latch& blocked, Latch& release) {
  const ManagedBlock blocking;
  blocked.count_down();
  release.wait();
}

RUNTIME_TEST(ForkJoinJdk, FJP_7_ManagedBlockingKeepsOneWorkerActive) {
  Latch release;
  std::array<Latch, 6> blocked;
  ForkJoinPool pool(2);
  for (Latch& each : blocked) {
    pool.execute([&] { block_managed(each, release); });
    each.wait();
    EXPECT_TRUE(eventually([&] { return pool.counters().active_threads == 0; }));
  }
  EXPECT_TRUE(eventually([&] { return pool.counters().running_threads == 0; }));
  EXPECT_EQ(pool.counters().pool_size, 7);
  EXPECT_EQ(pool.counters().parallelism, 2);
  release.count_down();
}

RUNTIME_TEST(ForkJoinJdk, FJP_7_ManagedBlockingDoesNotRestoreTheParallelism) {
  Latch held;
  Latch blocked;
  Latch release_plain;
  Latch release_managed;
  ForkJoinPool pool(2);
  pool.execute([&] {
    held.count_down();
    release_plain.wait();
  });
  held.wait();
  pool.execute([&] { block_managed(blocked, release_managed); });
  blocked.wait();
  const Future<void> outside = pool.submit([] {});
  EXPECT_TRUE(eventually([&] { return pool.counters().running_threads == 0; }));
  EXPECT_EQ(pool.counters().pool_size, 2);
  EXPECT_EQ(pool.counters().active_threads, 1);
  EXPECT_EQ(outside.state(), TaskState::queued);
  release_plain.count_down();
  outside.get();
  release_managed.count_down();
}

/// Has that many tasks block, and returns how many were refused once each is blocked or refused.
int refusals_among(int tasks, ForkJoinPool& pool, int expected_size) {
  Latch settled(tasks);
  Latch release;
  std::atomic<int> refused = 0;
  std::vector<Future<void>> futures(tasks);
  for (Future<void>& future : futures) {
    future = pool.submit([&] {
      try {
        block_managed(settled, release);
      } catch (const Rejected&) {
        ++refused;
        settled.count_down();
      }
    });
  }
  settled.wait();
  EXPECT_EQ(pool.counters().pool_size, expected_size);
  release.count_down();
  for (const Future<void>& future : futures) future.get();
  return refused;
}

RUNTIME_TEST(ForkJoinJdk, FJP_8_BlockingThrowsAtTheThreadCap) {
  ForkJoinPool pool({.parallelism = 1, .max_spares = 1});
  EXPECT_EQ(refusals_among(3, pool, 2), 2);
}

RUNTIME_TEST(ForkJoinJdk, FJP_8_SaturatedPoolBlocksAndLeavesTheRestQueued) {
  Latch blocked(2);
  Latch release;
  ForkJoinPool pool({.parallelism = 1, .max_spares = 1, .allows_saturation = true});
  for (int i = 0; i < 3; ++i) pool.execute([&] { block_managed(blocked, release); });
  blocked.wait();
  EXPECT_EQ(pool.counters().pool_size, 2);
  EXPECT_EQ(pool.counters().active_threads, 0);
  EXPECT_EQ(pool.counters().queued_submissions, 1);
  release.count_down();
}

VIRTUAL_TEST(ForkJoinJdk, FJP_8_CommonPoolHas256Spares) {
  EXPECT_EQ(refusals_among(259, ForkJoinPool::common(), 259), 1);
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

RUNTIME_TEST(ForkJoinJdk, FJP_10_SubmissionsAreCountedAtOnceAndAreNoSteals) {
  std::array<Latch, 2> held;
  std::array<Latch, 2> release;
  const auto hold = [&](int which) {
    held.at(which).count_down();
    release.at(which).wait();
  };
  ForkJoinPool pool(1);
  pool.execute([&] {
    for (int i = 0; i < 10; ++i) fork([] {}).detach();
    hold(0);
  });
  held[0].wait();
  for (int i = 0; i < 3; ++i) pool.execute([] {});
  pool.execute([&] { hold(1); });
  EXPECT_EQ(pool.counters().submissions_taken, 1);
  release[0].count_down();
  held[1].wait();
  EXPECT_EQ(pool.counters().submissions_taken, 5);
  EXPECT_EQ(pool.counters().steals, 0);
  release[1].count_down();
}

TEST(ForkJoinJdk, FJP_11_CommonPoolLeavesOneCoreToItsCallers) {
  for (const auto& [cores, workers] : {std::pair{1, 1}, {2, 1}, {3, 2}, {4, 3}, {12, 11}}) {
    Context context(std::make_unique<RealRuntime>(cores));
    EXPECT_EQ(context.common_pool().parallelism(), workers);
  }
}

RUNTIME_TEST(ForkJoinJdk, FJP_11_CommonPoolIgnoresShutdown) {
  ForkJoinPool& common = ForkJoinPool::common();
  common.shutdown();
  common.shutdown_now();
  EXPECT_FALSE(common.is_shutdown());
  EXPECT_EQ(common.submit([] { return 7; }).get(), 7);
}

/// Keeps every worker of a pool waiting for as long as it lives.
class HeldWorkers {
 public:
  explicit HeldWorkers(ForkJoinPool& pool) : held_(pool.parallelism()), holds_(pool.parallelism()) {
    for (Future<void>& hold : holds_) {
      hold = pool.submit([this] {
        held_.count_down();
        release_.wait();
      });
    }
    held_.wait();
  }
  ~HeldWorkers() {
    release_.count_down();
    for (const Future<void>& hold : holds_) hold.wait();
  }

 private:
  Latch held_;
  Latch release_;
  std::vector<Future<void>> holds_;
};

RUNTIME_TEST(ForkJoinJdk, FJP_11_OutsideJoinerRunsItsOwnForkInTheCommonPool) {
  const HeldWorkers held(ForkJoinPool::common());
  EXPECT_EQ(fork([] { return &Thread::current(); }).join(), &Thread::current());
}

RUNTIME_TEST(ForkJoinJdk, FJP_11_OutsideJoinerRunsNothingInACustomPool) {
  ForkJoinPool pool(1);
  ThreadGroup outsiders;
  const HeldWorkers held(pool);
  const auto outsider = outsiders.start({.name = "outsider"}, [&] {
    EXPECT_NE(pool.invoke([] { return &Thread::current(); }), &Thread::current());
  });
  EXPECT_TRUE(eventually([&] { return outsider->is_parked(); }));
  EXPECT_EQ(pool.counters().queued_submissions, 1);
}

RUNTIME_TEST(ForkJoinJdk, FJP_12_ExceptionIsRethrownAsItself) {
  ForkJoinPool pool(1);
  const auto fail = [] { fork([] { throw std::out_of_range("E"); }).join(); };
  EXPECT_THROW(pool.invoke(fail), std::out_of_range);
  EXPECT_THROW(pool.submit(fail).get(), std::out_of_range);
}

RUNTIME_TEST(ForkJoinJdk, FJP_12_CancellingNeverInterruptsAWorker) {
  Latch started;
  Latch release;
  bool interrupted = true;
  {
    ForkJoinPool pool(1);
    const Future<void> held = pool.submit([&] {
      started.count_down();
      release.wait();
      interrupted = this_thread::is_interrupted();
    });
    started.wait();
    EXPECT_TRUE(held.cancel(Interrupt::yes));
    EXPECT_THROW(held.get(), Cancelled);
    release.count_down();
  }
  EXPECT_FALSE(interrupted);
}

RUNTIME_TEST(ForkJoinJdk, FJP_12_ShutdownNowCancelsQueuedTasksAndReturnsNone) {
  ForkJoinPool pool(1);
  const HeldWorkers held(pool);
  const Future<void> queued = pool.submit([] {});
  EXPECT_TRUE(pool.shutdown_now().empty());
  EXPECT_TRUE(queued.is_cancelled());
}

}  // namespace
}  // namespace poolscope::testing
