#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"
#include "poolscope/scheduler/scheduled_pool.hpp"
#include "support/tasks.hpp"

// Behaviours of ScheduledThreadPoolExecutor and Timer, and the context's own timer. docs/java.md
// explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;
using this_thread::sleep_for;

/// When each of so many runs starts. `schedule` is given the function to repeat.
template <class Schedule>
std::vector<long> starts(std::size_t runs, Duration first, Duration later, Schedule schedule) {
  const Stopwatch watch;
  std::vector<long> times;
  schedule([&] {
    times.push_back(watch.ms());
    sleep_for(times.size() == 1 ? first : later);
    return times.size() < runs ? Repeat::again : Repeat::stop;
  }).get();
  return times;
}

auto at_rate(ScheduledExecutor& pool, Duration period) {
  return [&pool, period](auto run) { return pool.schedule_at_fixed_rate(run, 0ms, period); };
}

VIRTUAL_TEST(ScheduledJdk, SCH_1_RateCountsFromThePlannedStartAndDelayFromTheEnd) {
  ScheduledPool pool;
  EXPECT_THAT(starts(3, 100ms, 100ms, at_rate(pool, 300ms)), ElementsAre(0, 300, 600));
  const auto with_delay = [&](auto run) { return pool.schedule_with_fixed_delay(run, 0ms, 300ms); };
  EXPECT_THAT(starts(3, 100ms, 100ms, with_delay), ElementsAre(0, 400, 800));
}

VIRTUAL_TEST(ScheduledJdk, SCH_2_MissedRunsAreMadeUpAndNeverOverlap) {
  ScheduledPool pool(4);
  for (int i = 0; i < 4; ++i) pool.submit([] {}).get();
  EXPECT_THAT(starts(6, 700ms, 0ms, at_rate(pool, 200ms)),
              ElementsAre(0, 700, 700, 700, 800, 1000));
  EXPECT_THAT(starts(4, 300ms, 300ms, at_rate(pool, 100ms)), ElementsAre(0, 300, 600, 900));
}

RUNTIME_TEST(ScheduledJdk, SCH_3_ThrowEndsThatJobSilently) {
  int runs = 0;
  ScheduledPool pool({.name = "w"});
  const Future<void> job = pool.schedule_at_fixed_rate(
      [&] {
        if (++runs == 2) throw TaskError();
      },
      0ms, 1ms);
  EXPECT_THROW(job.get(), TaskError);
  EXPECT_FALSE(job.is_cancelled());
  pool.execute(throw_task_error);
  EXPECT_EQ(pool.schedule(thread_name, 3ms).get(), "w-1");
  EXPECT_EQ(runs, 2);
  EXPECT_TRUE(uncaught_exceptions().empty());
}

long start_behind(ScheduledExecutor& pool, Duration long_task) {
  const Stopwatch watch;
  pool.execute([=] { sleep_for(long_task); });
  return pool.schedule([&] { return watch.ms(); }, 100ms).get();
}

VIRTUAL_TEST(ScheduledJdk, SCH_4_PoolDoesNotGrowSoTasksStartLate) {
  ScheduledPool pool(1);
  EXPECT_EQ(start_behind(pool, 500ms), 500);
  EXPECT_EQ(pool.counters().largest_pool_size, 1);
  pool.set_threads(2);
  EXPECT_EQ(start_behind(pool, 500ms), 100);

  Hold hold;
  ScheduledPool coreless(0);
  for (int i = 0; i < 4; ++i) coreless.execute(hold.task());
  hold.await_arrivals();
  EXPECT_EQ(coreless.counters().pool_size, 1);
  hold.release();
  EXPECT_EQ(coreless.schedule([] { return 7; }, 1min).get(), 7);
  EXPECT_EVENTUALLY(coreless.counters().pool_size == 0);
}

VIRTUAL_TEST(ScheduledJdk, SCH_5_ShutdownCancelsPeriodicJobsAndWaitsForDelayedOnes) {
  for (const bool run_delayed : {true, false}) {
    const Stopwatch watch;
    ScheduledPool pool({.threads = 2, .run_delayed_after_shutdown = run_delayed});
    const Future<void> one_shot = pool.schedule([] {}, 400ms);
    const Future<void> periodic = pool.schedule_at_fixed_rate([] {}, 100ms, 100ms);
    pool.shutdown();
    EXPECT_TRUE(periodic.is_cancelled());
    EXPECT_THROW(pool.schedule([] {}, 0ms), Rejected);
    EXPECT_TRUE(pool.await_termination(1s));
    EXPECT_EQ(watch.ms(), run_delayed ? 400 : 0);
    EXPECT_EQ(one_shot.state(), run_delayed ? TaskState::succeeded : TaskState::cancelled);
  }
}

RUNTIME_TEST(ScheduledJdk, SCH_6_CancelledTasksStayQueuedByDefault) {
  for (const bool remove : {false, true}) {
    ScheduledPool pool({.remove_on_cancel = remove});
    EXPECT_TRUE(pool.schedule([] {}, 1h).cancel());
    EXPECT_EQ(pool.counters().queued_tasks, remove ? 0 : 1);
    EXPECT_THROW(pool.schedule_at_fixed_rate([] {}, 0ms, 0ms), std::invalid_argument);
  }
}

VIRTUAL_TEST(ScheduledJdk, SCH_6_OrderIsDueTimeThenSubmission) {
  NameLog ran;
  {
    ScheduledPool pool;
    pool.execute([] { sleep_for(300ms); });
    pool.schedule(ran.task("C"), 200ms);
    pool.schedule(ran.task("A"), 100ms);
    pool.schedule(ran.task("B"), 100ms);
    pool.schedule(ran.task("X"), 0ms);
    pool.schedule(ran.task("Y"), -5s);
  }
  EXPECT_THAT(ran.entries(), ElementsAre("X", "Y", "A", "B", "C"));
}

VIRTUAL_TEST(ScheduledJdk, TMR_1_RepeatingCountsFromTheActualStart) {
  Timer timer;
  const auto repeating = [&](Duration period) {
    return [&timer, period](auto run) { return timer.schedule_repeating(run, 0ms, period); };
  };
  EXPECT_THAT(starts(3, 100ms, 100ms, repeating(300ms)), ElementsAre(0, 300, 600));
  EXPECT_THAT(starts(4, 700ms, 0ms, repeating(200ms)), ElementsAre(0, 700, 900, 1100));
  EXPECT_THAT(starts(6, 700ms, 0ms, at_rate(timer, 200ms)),
              ElementsAre(0, 700, 700, 700, 800, 1000));
}

RUNTIME_TEST(ScheduledJdk, TMR_2_ThrowEndsATimerForEveryTask) {
  Timer timer;
  const Future<void> second = timer.schedule([] {}, 1h);
  timer.schedule(throw_task_error, 0ms);
  EXPECT_TRUE(timer.await_termination(1min));
  EXPECT_EQ(uncaught_exceptions().size(), 1U);
  EXPECT_TRUE(second.is_cancelled());
  EXPECT_THROW(timer.schedule([] {}, 0ms), Rejected);
}

VIRTUAL_TEST(ScheduledJdk, TMR_2_TimerHasOneThread) {
  Timer timer;
  EXPECT_EQ(start_behind(timer, 400ms), 400);
}

VIRTUAL_TEST(ScheduledPool, PeriodicFunctionLearnsWhenEachRunWasDue) {
  const Stopwatch watch;
  std::vector<long> due_times;
  ScheduledPool pool;
  const auto slow_run = [&](Instant due) {
    due_times.push_back(watch.ms(due));
    sleep_for(1s);
    return due_times.size() < 3 ? Repeat::again : Repeat::stop;
  };
  pool.schedule_at_fixed_rate(slow_run, 50ms, 100ms).get();
  EXPECT_THAT(due_times, ElementsAre(50, 150, 250));
}

RUNTIME_TEST(ScheduledPool, JobThatIsCancelledOrShutDownInMidRunDoesNotRunAgain) {
  for (const bool shut_down : {false, true}) {
    Hold hold;
    ScheduledPool pool;
    const Future<void> job = pool.schedule_at_fixed_rate(hold.task(), 0ms, 1ms);
    hold.await_arrivals();
    if (shut_down) {
      pool.shutdown();
    } else {
      job.cancel();
    }
    hold.release();
    EXPECT_THROW(job.get(), Cancelled);
    EXPECT_EVENTUALLY(pool.is_quiescent());
    EXPECT_EQ(pool.counters().completed_tasks, 1);
  }
}

TEST(ScheduledPoolVirtual, AbortCancelsWhatIsNotYetDue) {
  Context inner(VirtualRuntime::create());
  const Future<void> far_off = inner.run([&] {
    ScheduledPool pool;
    Future<void> task = pool.schedule([] {}, 1h);
    sleep_for(1ms);
    inner.abort();
    return task;
  });
  EXPECT_TRUE(far_off.is_cancelled());
  EXPECT_EQ(inner.runtime().now(), Instant(1ms));
}

RUNTIME_TEST(ContextTimer, ForgetsCancelledTasksAndDoesNotHoldUpTheContext) {
  ScheduledPool& timer = Context::current().timer();
  EXPECT_EQ(timer.counters().pool_size, 0);
  const auto captured = std::make_shared<int>();
  const Future<void> cancelled = timer.schedule([captured] {}, 1h);
  cancelled.cancel();
  EXPECT_EQ(captured.use_count(), 1);
  EXPECT_TRUE(timer.is_quiescent());
  timer.shutdown();
  EXPECT_EQ(timer.schedule(thread_name, 1ms).get(), "timer-1");
  timer.schedule([] { ADD_FAILURE() << "the context waited for it"; }, 1min);
}

TEST(ContextOptionsVirtual, SetTheCommonPoolsParallelism) {
  Context context(VirtualRuntime::create(), {.common_parallelism = 5});
  EXPECT_EQ(context.run([] { return ForkJoinPool::common().parallelism(); }), 5);
  EXPECT_THROW(Context(VirtualRuntime::create(), {.common_parallelism = 0}), std::invalid_argument);
}

}  // namespace
}  // namespace poolscope::testing
