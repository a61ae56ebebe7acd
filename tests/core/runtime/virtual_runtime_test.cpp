#include "poolscope/runtime/virtual_runtime.hpp"

#include "poolscope/poolscope.hpp"
#include "support/runtimes.hpp"

namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;

/// When each of the computations ends, if they all start at once.
std::vector<Duration> end_times(const VirtualOptions& options, const std::vector<Duration>& work,
                                std::size_t steps_at_a_time = SIZE_MAX) {
  const auto runtime = VirtualRuntime::create(options);
  std::vector<Duration> ends(work.size());
  for (std::size_t i = 0; i < work.size(); ++i) {
    runtime->start_thread({}, [&, i] {
      runtime->compute(work[i]);
      ends[i] = runtime->now().time_since_epoch();
    });
  }
  while (runtime->advance(never, steps_at_a_time) != VirtualRuntime::Pause::idle) {
  }
  return ends;
}

TEST(VirtualClock, ThreadsWithACoreEachRunSideBySide) {
  EXPECT_THAT(end_times({.cores = 2}, {10ms, 1000h}), ElementsAre(10ms, 1000h));
}

TEST(VirtualClock, ThreadsShareACoreInSlices) {
  EXPECT_THAT(end_times({.cores = 1}, {7ms, 4ms, 1ms}), ElementsAre(12ms, 11ms, 7ms));
}

TEST(VirtualClock, StartingAndSwitchingCostTime) {
  const Overheads overheads{.context_switch = 10us, .thread_start = 100us};
  EXPECT_THAT(end_times({.cores = 1, .overheads = overheads}, {4ms, 1ms}),
              ElementsAre(5130us, 4120us));
}

TEST(VirtualClock, WhereTheHostPausesChangesNothing) {
  const VirtualOptions options{.cores = 2, .overheads = Overheads::jvm()};
  const std::vector<Duration> work{7ms, 4ms, 1ms, 13ms, 0ms, 3ms};
  EXPECT_EQ(end_times(options, work, 1), end_times(options, work));
}

TEST(VirtualClock, WhereTheHostPausesChangesNoShuffleEither) {
  const auto order_of_threads = [](std::size_t steps_at_a_time) {
    const auto runtime = VirtualRuntime::create({.shuffle_seed = 1});
    std::vector<int> order;
    runtime->start_thread({}, [&] {
      runtime->compute(1ms);
      for (int i = 0; i < 8; ++i) runtime->start_thread({}, [&, i] { order.push_back(i); });
    });
    while (runtime->advance(never, steps_at_a_time) != VirtualRuntime::Pause::idle) {
    }
    return order;
  };
  EXPECT_EQ(order_of_threads(1), order_of_threads(SIZE_MAX));
}

TEST(VirtualClock, StopsAtTheEndOfTimeWhereThreadsCanStillWait) {
  Context context(VirtualRuntime::create());
  const auto outlast_the_clock = [] {
    this_thread::sleep_for(1h);
    this_thread::compute(Duration::max());
    Latch().wait();
  };
  EXPECT_THROW(context.run(outlast_the_clock), Aborted);
  EXPECT_EQ(context.runtime().now(), never);
}

TEST(VirtualClock, RefusesAStackTooSmallToRunOn) {
  EXPECT_THROW(VirtualRuntime::create({.stack_size = 100}), std::invalid_argument);
}

TEST(VirtualClock, WakingTakesTimeAndQueueTurnsAreTakenOneByOne) {
  Context context(VirtualRuntime::create({.overheads = {.wake_up = 25us, .queue_lock = 1ms}}));
  std::vector<Duration> served;
  context.run([&] {
    Latch gate;
    QueueTurns turns;
    ThreadGroup threads;
    for (int i = 0; i < 3; ++i) {
      threads.start({}, [&] {
        gate.wait();
        context.runtime().take_turn(turns);
        served.push_back(this_thread::now().time_since_epoch());
      });
    }
    this_thread::sleep_for(1s);
    gate.count_down();
  });
  EXPECT_THAT(served, ElementsAre(1s + 1025us, 1s + 2025us, 1s + 3025us));
}

TEST(VirtualClock, JoiningAThreadThatCannotEndAbortsTheRun) {
  Context context(VirtualRuntime::create());
  EXPECT_THROW(context.run([] { Latch().wait(); }), Aborted);
}

VIRTUAL_TEST(Threads, EachKeepsItsOwnExceptionWhileItWaits) {
  ThreadGroup threads;
  for (int id = 0; id < 3; ++id) {
    threads.start({}, [id] {
      const auto sleep_in_handler = [id] {
        try {
          throw std::runtime_error(std::to_string(id));
        } catch (...) {
          this_thread::sleep_for(1ms * (id + 1));
          throw;
        }
      };
      EXPECT_THAT(sleep_in_handler,
                  ::testing::ThrowsMessage<std::runtime_error>(std::to_string(id)));
    });
  }
}

RUNTIME_TEST(Threads, InterruptionEndsASleepAndIsThenCleared) {
  ThreadGroup threads;
  threads
      .start({},
             [] {
               EXPECT_THROW(this_thread::sleep_for(Duration::max()), Interrupted);
               EXPECT_FALSE(this_thread::is_interrupted());
             })
      ->interrupt();
}

RUNTIME_TEST(Threads, ComputingAndSleepingTakeAtLeastTheirTime) {
  const Instant start = this_thread::now();
  this_thread::compute(2ms);
  this_thread::sleep_for(3ms);
  EXPECT_FALSE(Latch().wait_for(1ms));
  EXPECT_GE(this_thread::now() - start, 6ms);
}

void expect_abort_to_end_everything(std::unique_ptr<Runtime> runtime) {
  Context context(std::move(runtime));
  context.run([&] {
    Latch started(3);
    ThreadGroup threads;
    for (const auto& endless : std::vector<std::function<void()>>{
             [] { this_thread::compute(1000h); }, [] { this_thread::sleep_for(1000h); },
             [] { Latch().wait(); }}) {
      threads.start({}, [&started, endless] {
        started.count_down();
        EXPECT_THROW(endless(), Aborted);
      });
    }
    started.wait();
    context.abort();
  });
  EXPECT_LT(context.runtime().now(), Instant(1h));
}

TEST(AbortReal, EndsComputingAndEveryWait) {
  expect_abort_to_end_everything(std::make_unique<RealRuntime>());
}

TEST(AbortVirtual, EndsComputingAndEveryWait) {
  expect_abort_to_end_everything(VirtualRuntime::create({.cores = 1}));
}

}  // namespace
}  // namespace poolscope::testing
