#include <array>

#include "poolscope/scheduler/invoke.hpp"
#include "poolscope/scheduler/thread_pool.hpp"
#include "support/tasks.hpp"

// Java's Future, invokeAll, invokeAny and ExecutorCompletionService. docs/java.md explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::StrEq;
using ::testing::ThrowsMessage;
using Job = std::function<int()>;

Job returns_after(Duration duration, int value) {
  return [=] {
    this_thread::sleep_for(duration);
    return value;
  };
}

Job throws_after(Duration duration, const char* name = "E") {
  return [=]() -> int {
    this_thread::sleep_for(duration);
    throw TaskError(name);
  };
}

Job held_by(Hold& hold) {
  return [&hold] {
    hold.wait();
    return 7;
  };
}

int never_runs() {
  ADD_FAILURE() << "a cancelled task ran";
  return 0;
}

RUNTIME_TEST(FutureJdk, FUT_1_TimedOutGetDoesNothingToTheTask) {
  Hold hold;
  ThreadPool pool({});
  const Future<int> future = pool.submit(held_by(hold));
  EXPECT_THROW(future.get(2ms), TimedOut);
  EXPECT_THROW(future.get(0ms), TimedOut);
  EXPECT_FALSE(future.is_done());
  hold.release();
  EXPECT_EQ(future.get(), 7);
  EXPECT_EQ(future.get(0ms), 7);
}

RUNTIME_TEST(FutureJdk, FUT_2_CancelledTaskKeepsItsSlotUntilPurgedOrReached) {
  Hold hold;
  ThreadPool pool({.queue = 1});
  pool.execute(hold.task());
  const Future<int> cancelled = pool.submit(never_runs);
  EXPECT_TRUE(cancelled.cancel());
  EXPECT_TRUE(cancelled.is_done());
  EXPECT_THROW(pool.execute([] {}), Rejected);
  EXPECT_EQ(pool.purge(), 1);
  EXPECT_EQ(pool.counters().queued_tasks, 0);

  pool.submit(never_runs).cancel();
  hold.release();
  EXPECT_EVENTUALLY(pool.counters().completed_tasks == 2);
}

RUNTIME_TEST(FutureJdk, FUT_3_CancelWithoutInterruptLetsTheBodyRunOn) {
  Hold hold;
  ThreadPool pool({});
  const Future<int> future = pool.submit(held_by(hold));
  hold.await_arrivals();
  EXPECT_EQ(future.state(), TaskState::running);
  EXPECT_TRUE(future.cancel());
  EXPECT_THROW(future.get(), Cancelled);
  EXPECT_EQ(pool.counters().active_threads, 1);
  hold.release();
  EXPECT_EVENTUALLY(pool.is_quiescent());
  EXPECT_EQ(hold.interruptions(), 0);
  EXPECT_THROW(future.get(), Cancelled);
}

RUNTIME_TEST(FutureJdk, FUT_4_InterruptDoesNotLeakIntoTheNextTask) {
  Hold hold;
  ThreadPool pool({.name = "w"});
  const Future<void> a = pool.submit([&] {
    EXPECT_THROW(hold.wait(), Interrupted);
    Thread::current().interrupt();
  });
  const auto b = pool.submit([] { return this_thread::is_interrupted() ? "" : thread_name(); });
  hold.await_arrivals();
  EXPECT_TRUE(a.cancel(Interrupt::yes));
  EXPECT_THROW(a.get(), Cancelled);
  EXPECT_EQ(b.get(), "w-1");
}

RUNTIME_TEST(FutureJdk, FUT_5_FirstOutcomeIsFinal) {
  Hold hold;
  ThreadPool pool({});
  const Future<int> returned = pool.submit([] { return 7; });
  const Future<void> failed = pool.submit(throw_task_error);
  failed.wait();
  EXPECT_FALSE(returned.cancel());
  EXPECT_EQ(returned.get(), 7);
  EXPECT_FALSE(returned.error());
  EXPECT_EQ(failed.state(), TaskState::failed);
  EXPECT_THROW(std::rethrow_exception(failed.error()), TaskError);

  pool.execute(hold.task());
  const Future<int> queued = pool.submit(never_runs);
  EXPECT_TRUE(queued.cancel());
  EXPECT_FALSE(queued.cancel());
  EXPECT_TRUE(queued.is_cancelled());
  hold.release();
}

RUNTIME_TEST(FutureJdk, FUT_6_InterruptingAWaiterAffectsOnlyTheWait) {
  Hold hold;
  ThreadPool pool({});
  const Future<int> future = pool.submit(held_by(hold));
  Thread::current().interrupt();
  EXPECT_THROW(future.get(), Interrupted);
  EXPECT_FALSE(this_thread::is_interrupted());
  hold.release();
  future.wait();
  Thread::current().interrupt();
  EXPECT_EQ(future.get(), 7);
  EXPECT_TRUE(Thread::current().clear_interrupt());
}

RUNTIME_TEST(Future, TasksAndResultsMayBeMoveOnly) {
  ThreadPool pool({});
  auto task = [owned = std::make_unique<int>(7)]() mutable { return std::move(owned); };
  std::vector<decltype(task)> tasks;
  tasks.push_back(std::move(task));
  EXPECT_EQ(*invoke_any(pool, std::move(tasks)), 7);
  EXPECT_EQ(pool.submit([owned = std::make_unique<int>(8)] { return *owned; }).get(), 8);
}

VIRTUAL_TEST(InvokeJdk, INV_1_InvokeAllWaitsForAllInInputOrder) {
  const Stopwatch watch;
  ThreadPool pool({.core = 3});
  const auto futures = invoke_all(
      pool, std::vector{returns_after(300ms, 1), throws_after(0ms), returns_after(100ms, 3)});
  EXPECT_EQ(watch.ms(), 300);
  EXPECT_EQ(futures.at(0).get(), 1);
  EXPECT_THROW(futures.at(1).get(), TaskError);
  EXPECT_EQ(futures.at(2).get(), 3);
}

VIRTUAL_TEST(InvokeJdk, INV_2_TimeOutCoversTheBatchAndCancels) {
  const Stopwatch watch;
  {
    ThreadPool pool({});
    const auto futures = invoke_all(
        pool, std::vector<Job>{returns_after(200ms, 1), returns_after(200ms, 2), never_runs},
        300ms);
    EXPECT_EQ(watch.ms(), 300);
    EXPECT_EQ(futures.at(0).get(), 1);
    EXPECT_TRUE(futures.at(1).is_cancelled());
    EXPECT_TRUE(futures.at(2).is_cancelled());
  }
  EXPECT_EQ(watch.ms(), 300) << "the second task was not interrupted";
}

RUNTIME_TEST(InvokeJdk, INV_3_RejectionCancelsWhatWasAccepted) {
  Hold hold;
  const auto abort_once_running = [&](const Runnable& /*task*/) {
    hold.await_arrivals();
    throw Rejected("full");
  };
  ThreadPool pool({.queue = 1}, {.rejected = abort_once_running});
  EXPECT_THROW(invoke_all(pool, std::vector<Job>{held_by(hold), never_runs, never_runs}), Rejected);
  EXPECT_EVENTUALLY(hold.interruptions() == 1);
}

VIRTUAL_TEST(InvokeJdk, INV_4_InvokeAnyTakesTheFirstSuccess) {
  const Stopwatch watch;
  Hold hold;
  ThreadPool pool({.core = 3});
  EXPECT_EQ(
      invoke_any(pool, std::vector{throws_after(50ms), returns_after(200ms, 2), held_by(hold)}), 2);
  EXPECT_EQ(watch.ms(), 200);
  EXPECT_EVENTUALLY(hold.interruptions() == 1);
}

VIRTUAL_TEST(InvokeJdk, INV_5_InvokeAnyReportsTheLastFailureOrTheTimeOut) {
  Hold hold;
  ThreadPool pool({.core = 2});
  const std::vector failing{throws_after(50ms, "E"), throws_after(200ms, "F")};
  EXPECT_THAT([&] { invoke_any(pool, failing); }, ThrowsMessage<TaskError>(StrEq("F")));
  EXPECT_THROW(invoke_any(pool, std::vector{held_by(hold)}, 100ms), TimedOut);
  EXPECT_EVENTUALLY(hold.interruptions() == 1);
  EXPECT_THROW(invoke_any(pool, std::vector<Job>{}), std::invalid_argument);
  EXPECT_TRUE(invoke_all(pool, std::vector<Job>{}).empty());
}

RUNTIME_TEST(CompletionServiceJdk, ECS_1_FuturesComeOutInFinishingOrder) {
  std::array<Hold, 3> holds;
  ThreadPool pool({.core = 3});
  CompletionService<int> service(pool);
  const std::array futures{service.submit(held_by(holds[0])), service.submit([&]() -> int {
                             holds[1].wait();
                             throw TaskError();
                           }),
                           service.submit(held_by(holds[2]))};
  EXPECT_FALSE(service.poll());
  for (const int next : {1, 2, 0}) {
    holds.at(next).release();
    EXPECT_TRUE(service.take() == futures.at(next));
  }
  EXPECT_FALSE(service.poll(2ms));
}

RUNTIME_TEST(CompletionServiceJdk, ECS_2_CancelledTaskIsReportedWhenAWorkerReachesIt) {
  Hold hold;
  ThreadPool pool({});
  CompletionService<int> service(pool);
  service.submit(held_by(hold));
  service.submit(never_runs).cancel();
  EXPECT_FALSE(service.poll(2ms));
  hold.release();
  EXPECT_EQ(service.take().get(), 7);
  EXPECT_TRUE(service.take().is_cancelled());
}

}  // namespace
}  // namespace poolscope::testing
