#include "poolscope/analysis/deadlock.hpp"

#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"
#include "poolscope/scheduler/mailbox.hpp"
#include "poolscope/scheduler/semaphore.hpp"
#include "poolscope/scheduler/thread_pool.hpp"
#include "support/tasks.hpp"

namespace poolscope::testing {
namespace {

using Cause = Deadlock::Cause;
using this_thread::sleep_for;

/// Runs a body on the virtual clock, and looks for a deadlock after every event.
class DeadlockVirtual : public ::testing::Test, private EventSink {
 protected:
  void run(const std::function<void()>& body) {
    Context context(VirtualRuntime::create({.overheads = Overheads::jvm()}),
                    {.sink = this, .on_uncaught = [](std::exception_ptr /*error*/) {}});
    context.run(body);
  }

  /// Lets the tasks get as far as they can, takes the verdict and then ends them.
  void judge() {
    sleep_for(1s);
    Context::current().recorder()->drain();
    verdict = find_deadlock(state_);
    judged_ = true;
    Context::current().abort();
  }

  std::optional<Deadlock> verdict;
  bool ever_found = false;

 private:
  void consume(std::span<const Event> events) override {
    for (const Event& event : events) {
      state_.apply(event);
      ever_found = ever_found || (!judged_ && find_deadlock(state_));
    }
  }

  TraceState state_;
  bool judged_ = false;
};

auto call(Executor& callee) {
  return [&callee] {
    sleep_for(10ms);
    callee.submit([] { sleep_for(5ms); }).get();
  };
}

auto hold_both(Semaphore& first, Semaphore& second) {
  return [&first, &second] {
    const Permit outer = first.acquire();
    sleep_for(10ms);
    const Permit inner = second.acquire();
    sleep_for(10ms);
  };
}

TEST_F(DeadlockVirtual, ParentsThatFillTheirPoolStarveTheirChildrenWhileOthersRun) {
  run([&] {
    ThreadPool pool({.core = 2});
    ThreadPool busy({.core = 1});
    busy.execute([] { sleep_for(1h); });
    for (int i = 0; i < 2; ++i) pool.execute(call(pool));
    judge();
  });
  ASSERT_TRUE(verdict);
  EXPECT_EQ(verdict->cause, Cause::starvation);
  EXPECT_EQ(verdict->stuck.size(), 2);
  ASSERT_EQ(verdict->cycle.size(), 1);
  EXPECT_EQ(verdict->cycle[0].pool, PoolId{1});
}

TEST_F(DeadlockVirtual, OneFreeThreadIsEnoughAtEveryMoment) {
  run([&] {
    ThreadPool pool({.core = 3});
    for (int i = 0; i < 2; ++i) pool.execute(call(pool));
    judge();
  });
  EXPECT_FALSE(ever_found);
}

TEST_F(DeadlockVirtual, AWaitWithADeadlineIsNeverStuck) {
  run([&] {
    ThreadPool pool({.core = 1});
    pool.execute([&] { pool.submit([] {}).get(1h); });
    Semaphore lock(1);
    ThreadPool other({.core = 1});
    other.execute([&] {
      const Permit held = lock.acquire();
      EXPECT_FALSE(lock.try_acquire(500ms));
    });
    judge();
  });
  EXPECT_FALSE(ever_found);
}

TEST_F(DeadlockVirtual, TwoPoolsThatCallEachOtherMakeACycleOfTwo) {
  run([&] {
    ThreadPool left({.core = 1});
    ThreadPool right({.core = 1});
    left.execute(call(right));
    right.execute(call(left));
    judge();
  });
  ASSERT_TRUE(verdict);
  ASSERT_EQ(verdict->cycle.size(), 2);
  EXPECT_EQ(verdict->cycle[0].pool, PoolId{2});
  EXPECT_EQ(verdict->cycle[1].pool, PoolId{1});
}

TEST_F(DeadlockVirtual, AThreadThatWaitsForAStuckTaskIsStuckButOutsideTheCycle) {
  run([&] {
    ThreadPool front({.core = 1});
    ThreadPool back({.core = 1});
    front.execute([&] { back.submit(call(back)).get(); });
    judge();
  });
  ASSERT_TRUE(verdict);
  ASSERT_EQ(verdict->stuck.size(), 2);
  ASSERT_EQ(verdict->cycle.size(), 1);
  EXPECT_EQ(verdict->cycle[0].thread, verdict->stuck[1]);
}

TEST_F(DeadlockVirtual, AMailboxThatAsksItselfStarvesOnARoomyHost) {
  run([&] {
    ThreadPool host({.core = 4, .prestart = true});
    Mailbox actor(host);
    actor.execute(call(actor));
    judge();
  });
  ASSERT_TRUE(verdict);
  EXPECT_EQ(verdict->cause, Cause::starvation);
  EXPECT_EQ(verdict->stuck.size(), 1);
}

TEST_F(DeadlockVirtual, AForkJoinPoolRunsWhatItsWorkersWaitFor) {
  run([&] {
    ForkJoinPool pool(2);
    for (int i = 0; i < 6; ++i) pool.execute(call(pool));
    judge();
  });
  EXPECT_FALSE(ever_found);
}

TEST_F(DeadlockVirtual, LocksTakenInOppositeOrdersMakeACycleOfTwo) {
  run([&] {
    Semaphore first(1);
    Semaphore second(1);
    ThreadPool pool({.core = 2});
    pool.execute(hold_both(first, second));
    pool.execute(hold_both(second, first));
    judge();
  });
  ASSERT_TRUE(verdict);
  EXPECT_EQ(verdict->cause, Cause::resource);
  ASSERT_EQ(verdict->cycle.size(), 2);
  EXPECT_EQ(verdict->cycle[0].semaphore, SemaphoreId{2});
  EXPECT_EQ(verdict->cycle[1].semaphore, SemaphoreId{1});
}

TEST_F(DeadlockVirtual, HoldersThatWantASecondPermitAreStuckWithThoseWhoWantAFirst) {
  run([&] {
    Semaphore connections(2);
    ThreadPool pool({.core = 5});
    for (int i = 0; i < 5; ++i) pool.execute(hold_both(connections, connections));
    judge();
  });
  ASSERT_TRUE(verdict);
  EXPECT_EQ(verdict->cause, Cause::resource);
  EXPECT_EQ(verdict->stuck.size(), 5);
}

TEST_F(DeadlockVirtual, OneSparePermitIsEnoughAtEveryMoment) {
  run([&] {
    Semaphore connections(4);
    ThreadPool pool({.core = 3});
    for (int i = 0; i < 9; ++i) pool.execute(hold_both(connections, connections));
    judge();
  });
  EXPECT_FALSE(ever_found);
}

TEST_F(DeadlockVirtual, AChainOfWaitsEndsAtADiscardedTask) {
  run([&] {
    ThreadPool front({.core = 1});
    ThreadPool middle({.core = 1});
    ThreadPool back({.core = 1, .queue = 0, .on_full = RejectionPolicy::discard});
    back.execute([] { sleep_for(100ms); });
    front.execute([&] { middle.submit(call(back)).get(); });
    judge();
  });
  ASSERT_TRUE(verdict);
  EXPECT_EQ(verdict->cause, Cause::lost_future);
  ASSERT_EQ(verdict->cycle.size(), 2);
  EXPECT_EQ(verdict->cycle[0].runner, verdict->cycle[1].thread);
}

}  // namespace
}  // namespace poolscope::testing
