#include "poolscope/scheduler/thread_pool.hpp"
#include "support/tasks.hpp"

// How Java's thread pool rejects tasks and shuts down. docs/java.md explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;

/// A pool of one held worker and a queue of one, which task B fills.
struct FullPool {
  explicit FullPool(RejectionPolicy policy, ThreadPoolHooks hooks = {})
      : pool({.queue = 1, .on_full = policy}, std::move(hooks)) {
    pool.execute(hold.task());
    queued = pool.submit(ran.task("B"));
    hold.await_arrivals();
  }

  void drain() {
    hold.release();
    pool.shutdown();
    EXPECT_TRUE(pool.await_termination(1min));
  }

  NameLog ran;
  Hold hold;
  ThreadPool pool;
  Future<void> queued;
};

RUNTIME_TEST(RejectionJdk, REJ_1_AbortThrowsToTheSubmitter) {
  FullPool full(RejectionPolicy::abort);
  EXPECT_THROW(full.pool.submit([] {}), Rejected);
  full.drain();
  EXPECT_THROW(full.pool.execute([] {}), Rejected);
  EXPECT_EQ(full.pool.counters().total_tasks(), 2);
  EXPECT_EQ(full.pool.counters().completed_tasks, 2);
  EXPECT_EQ(full.pool.counters().rejected_tasks, 2);
}

RUNTIME_TEST(RejectionJdk, REJ_2_CallerRunsOutsideHooksAndCounters) {
  std::atomic<int> befores{0};
  FullPool full(RejectionPolicy::caller_runs, {.before = [&] { ++befores; }});
  full.pool.execute([&] { full.ran.add("C on " + thread_name()); });
  EXPECT_THROW(full.pool.execute(throw_task_error), TaskError);
  full.drain();
  EXPECT_THAT(full.ran.entries(), ElementsAre("C on main", "B"));
  EXPECT_EQ(befores.load(), 2);
  EXPECT_EQ(full.pool.counters().completed_tasks, 2);
}

RUNTIME_TEST(RejectionJdk, REJ_3_DiscardLeavesTheFuturePending) {
  FullPool full(RejectionPolicy::discard);
  const auto captured = std::make_shared<int>();
  const Future<void> lost = full.pool.submit([captured] {});
  EXPECT_EQ(captured.use_count(), 1);
  full.drain();
  EXPECT_FALSE(lost.is_done());
  EXPECT_THROW(lost.get(1ms), TimedOut);
}

RUNTIME_TEST(RejectionJdk, REJ_4_DiscardOldestDropsTheHeadWithoutCancellingIt) {
  FullPool full(RejectionPolicy::discard_oldest);
  full.pool.set_queue(2);
  full.pool.submit(full.ran.task("C"));
  full.pool.submit(full.ran.task("D"));
  full.drain();
  EXPECT_THAT(full.ran.entries(), ElementsAre("C", "D"));
  EXPECT_FALSE(full.queued.is_done());
}

RUNTIME_TEST(RejectionJdk, REJ_4_DiscardOldestWithNothingQueuedDropsTheNewTask) {
  Hold hold;
  ThreadPool pool({.queue = 0, .on_full = RejectionPolicy::discard_oldest});
  pool.execute(hold.task());
  pool.execute([] { ADD_FAILURE() << "there was no room for it"; });
  EXPECT_EQ(pool.counters().rejected_tasks, 1);
  hold.release();
}

RUNTIME_TEST(RejectionJdk, REJ_5_AfterShutdownTheSilentPoliciesDropTheNewTask) {
  using enum RejectionPolicy;
  for (const RejectionPolicy policy : {caller_runs, discard, discard_oldest}) {
    FullPool full(policy);
    full.pool.shutdown();
    const Future<void> late = full.pool.submit(full.ran.task("C"));
    full.drain();
    EXPECT_THAT(full.ran.entries(), ElementsAre("B"));
    EXPECT_FALSE(late.is_done());
  }
}

RUNTIME_TEST(Rejection, UsersOwnHandlerGetsTheTaskUntilThePolicyChanges) {
  ThreadPool overflow({.name = "overflow"});
  FullPool full(RejectionPolicy::abort,
                {.rejected = [&](Runnable task) { overflow.execute(std::move(task)); }});
  EXPECT_EQ(full.pool.submit(thread_name).get(), "overflow-1");
  full.pool.set_on_full(RejectionPolicy::abort);
  EXPECT_THROW(full.pool.execute([] {}), Rejected);
  full.drain();
}

RUNTIME_TEST(LifecycleJdk, LIFE_1_ShutdownNeitherWaitsNorInterrupts) {
  FullPool full(RejectionPolicy::abort);
  full.pool.set_queue(std::nullopt);
  full.pool.execute(full.ran.task("C"));
  full.pool.shutdown();
  EXPECT_TRUE(full.pool.is_shutdown());
  EXPECT_FALSE(full.pool.is_terminated());
  full.drain();
  EXPECT_EQ(full.hold.interruptions(), 0);
  EXPECT_THAT(full.ran.entries(), ElementsAre("B", "C"));
  EXPECT_TRUE(full.pool.is_terminated());
  EXPECT_EQ(full.pool.counters().pool_size, 0);
}

RUNTIME_TEST(LifecycleJdk, LIFE_2_ShutdownNowHandsBackQueuedWorkUncancelled) {
  NameLog ran;
  Hold hold;
  ThreadPool pool(ThreadPoolOptions::single());
  const Future<void> a = pool.submit(hold.task());
  const Future<void> b = pool.submit(ran.task("B"));
  pool.submit(ran.task("C"));
  std::vector<Runnable> unrun = pool.shutdown_now();
  EXPECT_THROW(b.get(1ms), TimedOut);
  EXPECT_THROW(a.get(), Interrupted);
  EXPECT_EQ(a.state(), TaskState::failed);
  for (Runnable& task : unrun) task();
  EXPECT_THAT(ran.entries(), ElementsAre("B", "C"));
  EXPECT_TRUE(b.is_done());
}

RUNTIME_TEST(LifecycleJdk, LIFE_3_InterruptionIsOnlyARequest) {
  Latch release;
  ThreadPool pool({});
  const Future<int> stubborn = pool.submit([&] {
    EXPECT_THROW(release.wait(), Interrupted);
    release.wait();
    return 7;
  });
  pool.shutdown_now();
  EXPECT_EVENTUALLY(pool.counters().running_threads == 0);
  EXPECT_FALSE(pool.await_termination(2ms));
  release.count_down();
  EXPECT_TRUE(pool.await_termination(1min));
  EXPECT_EQ(stubborn.get(), 7);
}

VIRTUAL_TEST(LifecycleJdk, LIFE_3_AwaitTerminationOnlyWaits) {
  const Stopwatch watch;
  ThreadPool pool({});
  EXPECT_FALSE(pool.await_termination(200ms));
  EXPECT_EQ(watch.ms(), 200);
  EXPECT_FALSE(pool.is_shutdown());
}

RUNTIME_TEST(LifecycleJdk, LIFE_4_OwnTasksCannotAddWorkAndTheHookRunsOnce) {
  Log<bool> seen_terminated;
  Latch shut_down;
  ThreadPool pool({}, {.terminated = [&] { seen_terminated.add(pool.is_terminated()); }});
  const Future<void> adder = pool.submit([&] {
    shut_down.wait();
    pool.execute([] {});
  });
  pool.shutdown();
  shut_down.count_down();
  EXPECT_THROW(adder.get(), Rejected);
  EXPECT_TRUE(pool.await_termination(1min));
  pool.shutdown();
  pool.shutdown_now();
  EXPECT_THAT(seen_terminated.entries(), ElementsAre(false));

  ThreadPool unused({});
  unused.shutdown();
  EXPECT_TRUE(unused.is_terminated());
}

}  // namespace
}  // namespace poolscope::testing
