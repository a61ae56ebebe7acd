#include <numeric>

#include "poolscope/scheduler/fork_join_pool.hpp"
#include "poolscope/scheduler/mailbox.hpp"
#include "poolscope/scheduler/semaphore.hpp"
#include "poolscope/scheduler/sequential_executor.hpp"
#include "poolscope/scheduler/thread_group.hpp"
#include "poolscope/scheduler/thread_pool.hpp"
#include "support/tasks.hpp"

// What the executors and the semaphore promise beyond the table of Java's behaviours.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;

RUNTIME_TEST(Sequential, RunsOnTheSubmitterUntilShutDown) {
  SequentialExecutor executor;
  EXPECT_EQ(executor.submit(thread_name).get(0ms), "main");
  EXPECT_THROW(executor.execute(throw_task_error), TaskError);
  executor.execute([&] {
    executor.shutdown_now();
    EXPECT_TRUE(this_thread::is_interrupted());
    EXPECT_FALSE(executor.is_terminated());
  });
  EXPECT_FALSE(this_thread::is_interrupted());
  EXPECT_TRUE(executor.is_terminated());
  EXPECT_THROW(executor.execute([] {}), Rejected);
}

RUNTIME_TEST(ThreadPerTask, NeverReusesAThread) {
  ThreadPerTask executor("t");
  executor.execute(throw_task_error);
  for (const char* name : {"t-2", "t-3"}) {
    EXPECT_EVENTUALLY(executor.counters().pool_size == 0);
    EXPECT_EQ(executor.submit(thread_name).get(), name);
  }
}

RUNTIME_TEST(ThreadPerTask, ThrowsWhenNoThreadCanBeStarted) {
  Context::current().set_max_threads(2);
  Hold hold;
  ThreadPerTask executor;
  executor.execute(hold.task());
  executor.execute(hold.task());
  EXPECT_THROW(executor.execute([] { ADD_FAILURE() << "it had no thread"; }), ThreadStartError);
  EXPECT_EQ(executor.counters().total_tasks(), 2);
  hold.release();
}

RUNTIME_TEST(ThreadPool, WorkerThatCannotBeReplacedCarriesOn) {
  Context::current().set_max_threads(1);
  ThreadPool pool({.name = "w"});
  pool.execute(throw_task_error);
  EXPECT_EQ(pool.submit(thread_name).get(), "w-1");
}

RUNTIME_TEST(ThreadPool, CachedPresetGrowsWithTheLoadAndReusesIdleWorkers) {
  Hold hold;
  ThreadPool pool(ThreadPoolOptions::cached());
  for (int i = 0; i < 5; ++i) pool.execute(hold.task());
  hold.await_arrivals(5);
  hold.release();
  EXPECT_EVENTUALLY(pool.is_quiescent());
  for (int i = 0; i < 5; ++i) pool.execute([] {});
  EXPECT_EQ(pool.counters().largest_pool_size, 5);
}

RUNTIME_TEST(ThreadPool, QueuedTasksTakeANewOrder) {
  using enum QueueOrder;
  const auto order_of_running = [](QueueOrder before, QueueOrder after) {
    Log<int> ran;
    Hold hold;
    {
      ThreadPool pool({.order = before});
      pool.execute(hold.task());
      for (const int each : {2, 3, 1})
        pool.execute([&, each] { ran.add(each); }, {.priority = each});
      pool.set_order(after);
      hold.release();
    }
    return ran.entries();
  };
  for (const QueueOrder before : {fifo, lifo, priority}) {
    EXPECT_THAT(order_of_running(before, fifo), ElementsAre(2, 3, 1));
    EXPECT_THAT(order_of_running(before, lifo), ElementsAre(1, 3, 2));
    EXPECT_THAT(order_of_running(before, priority), ElementsAre(1, 2, 3));
  }
}

VIRTUAL_TEST(ThreadPool, NewCapacityAndKeepAliveTakeEffectAtOnce) {
  Hold hold;
  ThreadPool pool({.core = 1, .max = 2});
  for (int i = 0; i < 4; ++i) pool.execute(hold.task());
  pool.set_queue(1);
  pool.execute(hold.task());
  EXPECT_THROW(pool.execute([] {}), Rejected);
  EXPECT_EQ(pool.counters().queued_tasks, 3);
  hold.release();
  this_thread::sleep_for(1s);
  EXPECT_EQ(pool.counters().pool_size, 2);
  pool.set_keep_alive(100ms);
  this_thread::sleep_for(1ms);
  EXPECT_EQ(pool.counters().pool_size, 1);
}

void expect_serial_order(Executor& host, int count) {
  std::vector<int> ran;
  {
    Mailbox mailbox(host);
    mailbox.execute([&] {
      for (int i = 0; i < count; ++i) mailbox.execute([&ran, i] { ran.push_back(i); });
    });
    EXPECT_EVENTUALLY(mailbox.is_quiescent());
  }
  std::vector<int> expected(count);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(ran, expected);
}

RUNTIME_TEST(Mailbox, RunsOneTaskAtATimeInOrderOnAnyHost) {
  ThreadPool threads({.core = 3});
  expect_serial_order(threads, 200);
  expect_serial_order(ForkJoinPool::common(), 200);
  using enum RejectionPolicy;
  for (const RejectionPolicy policy : {abort, caller_runs, discard}) {
    ThreadPool always_full({.queue = 0, .on_full = policy});
    expect_serial_order(always_full, 20);
  }
}

REAL_TEST(Mailbox, DoesNotNestOnAHostThatRunsInPlace) {
  SequentialExecutor host;
  expect_serial_order(host, 100'000);
}

RUNTIME_TEST(Mailbox, TakesTurnsWithOthersAndSurvivesAThrow) {
  NameLog ran;
  {
    Hold hold;
    ThreadPool host({});
    host.execute(hold.task());
    Mailbox first(host);
    Mailbox second(host);
    first.execute(ran.task("a"));
    first.execute(throw_task_error);
    first.execute(ran.task("b"));
    for (const char* name : {"x", "y"}) second.execute(ran.task(name));
    EXPECT_EQ(first.queued_tasks(), 3);
    hold.release();
  }
  EXPECT_THAT(ran.entries(), ElementsAre("a", "x", "y", "b"));
  EXPECT_EQ(uncaught_exceptions().size(), 1U);
}

RUNTIME_TEST(Mailbox, CancelsItsTasksIfTheHostLosesItsTurn) {
  Hold hold;
  ThreadPool host({});
  host.submit(hold.task());
  Mailbox mailbox(host);
  const Future<void> stranded = mailbox.submit([] {});
  host.shutdown_now();
  EXPECT_TRUE(stranded.is_cancelled());
  EXPECT_THROW(mailbox.execute([] {}), Rejected);
  EXPECT_TRUE(mailbox.is_quiescent());
}

RUNTIME_TEST(Mailbox, ShutdownNowInterruptsItsTaskAndLeavesTheHostAlone) {
  Hold hold;
  ThreadPool host({});
  Mailbox mailbox(host);
  const Future<void> running = mailbox.submit(hold.task());
  mailbox.execute([] {});
  hold.await_arrivals();
  EXPECT_EQ(mailbox.shutdown_now().size(), 1U);
  EXPECT_THROW(running.get(), Interrupted);
  EXPECT_TRUE(mailbox.await_termination(1min));
  EXPECT_FALSE(host.submit(this_thread::is_interrupted).get());
}

RUNTIME_TEST(Semaphore, GrantsInTheOrderOfAsking) {
  Log<int> granted;
  Semaphore semaphore(1);
  Permit first = semaphore.acquire();
  ThreadGroup threads;
  for (int number = 1; number <= 3; ++number) {
    threads.start({}, [&, number] {
      const Permit permit = semaphore.acquire();
      granted.add(number);
    });
    EXPECT_EVENTUALLY(semaphore.waiting() == number);
  }
  first.release();
  const Permit last = semaphore.acquire();
  EXPECT_THAT(granted.entries(), ElementsAre(1, 2, 3));
}

VIRTUAL_TEST(Semaphore, WaitEndsOnATimeOutOrAnInterrupt) {
  const Stopwatch watch;
  Semaphore semaphore(0);
  EXPECT_FALSE(semaphore.try_acquire());
  EXPECT_FALSE(semaphore.try_acquire(100ms));
  EXPECT_EQ(watch.ms(), 100);
  ThreadPool pool({});
  const Future<void> waiter = pool.submit([&] { const Permit permit = semaphore.acquire(); });
  EXPECT_EVENTUALLY(semaphore.waiting() == 1);
  pool.shutdown_now();
  EXPECT_THROW(waiter.get(), Interrupted);
  EXPECT_EQ(semaphore.waiting(), 0);
}

RUNTIME_TEST(Semaphore, CanBeResizedAndAwaitedWithoutAThread) {
  EXPECT_THROW(Semaphore(-1), std::invalid_argument);
  Semaphore semaphore(1);
  std::vector<Permit> held;
  const auto keep = [&](Permit permit) { held.push_back(std::move(permit)); };
  EXPECT_FALSE(semaphore.give_up(semaphore.acquire_then(keep)));
  EXPECT_TRUE(semaphore.give_up(semaphore.acquire_then(keep)));
  semaphore.acquire_then(keep);
  EXPECT_EQ(held.size(), 1U);
  semaphore.set_permits(2);
  EXPECT_EQ(held.size(), 2U);
  semaphore.set_permits(1);
  held.pop_back();
  EXPECT_EQ(semaphore.available(), 0);
  held.pop_back();
  EXPECT_EQ(semaphore.available(), 1);
}

}  // namespace
}  // namespace poolscope::testing
