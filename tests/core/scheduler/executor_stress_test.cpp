#include <array>

#include "poolscope/scheduler/mailbox.hpp"
#include "poolscope/scheduler/scheduled_pool.hpp"
#include "poolscope/scheduler/semaphore.hpp"
#include "poolscope/scheduler/thread_group.hpp"
#include "poolscope/scheduler/thread_pool.hpp"
#include "support/tasks.hpp"

// Races on real threads. An accepted task runs exactly once or is reported, and is never lost.
namespace poolscope::testing {
namespace {

/// Submits numbered tasks from several threads, and counts what becomes of each.
class Ledger {
 public:
  static constexpr int submitters = 3;

  explicit Ledger(int tasks_each) : fates_(static_cast<std::size_t>(submitters) * tasks_each) {}

  /// Returns when every submitter has, having called `meanwhile` once they are under way.
  void submit_all(Executor& executor, const std::function<void()>& meanwhile) {
    Latch under_way(submitters);
    ThreadGroup threads;
    for (int first = 0; first < submitters; ++first) {
      threads.start({}, [&, first] {
        under_way.count_down();
        for (std::size_t i = first; i < fates_.size(); i += submitters) submit(executor, i);
        ++finished_;
      });
    }
    under_way.wait();
    meanwhile();
  }

  [[nodiscard]] bool is_submitting() const { return finished_.load() < submitters; }
  void expect_one_fate_each() const {
    EXPECT_EQ(std::ranges::count(fates_, 1, [](const auto& fate) { return fate.load(); }),
              std::ssize(fates_));
  }

 private:
  void submit(Executor& executor, std::size_t number) {
    try {
      executor.execute([this, number] { ++fates_[number]; },
                       {.priority = static_cast<int>(number % 5)});
    } catch (const Rejected&) {
      ++fates_[number];
    }
  }

  std::vector<std::atomic<int>> fates_;
  std::atomic<int> finished_{0};
};

void race_with_shutdown(Executor& executor, bool now) {
  Ledger ledger(200);
  ledger.submit_all(executor, [&] {
    if (!now) return executor.shutdown();
    for (Runnable& unrun : executor.shutdown_now()) unrun();
  });
  ASSERT_TRUE(executor.await_termination(1min));
  ledger.expect_one_fate_each();
}

REAL_TEST(ExecutorStress, SubmitAgainstShutdown) {
  for (int round = 0; round < 40; ++round) {
    const bool now = round % 2 == 0;
    ThreadPool unbounded({.core = 2});
    race_with_shutdown(unbounded, now);
    ThreadPool bounded({.core = 0, .max = 3, .queue = round % 3 * 4, .keep_alive = 10us});
    race_with_shutdown(bounded, now);
    ScheduledPool scheduled(2);
    race_with_shutdown(scheduled, now);
    ThreadPool host({.core = 2});
    Mailbox mailbox(host);
    race_with_shutdown(mailbox, now);
  }
}

REAL_TEST(ExecutorStress, ResizeUnderLoad) {
  Ledger ledger(10'000);
  {
    ThreadPool pool({.core = 2});
    ledger.submit_all(pool, [&] {
      constexpr std::array<std::optional<int>, 4> capacities{0, 8, 1000, std::nullopt};
      for (int step = 0; ledger.is_submitting(); ++step) {
        pool.reconfigure({.core = step % 3,
                          .max = 1 + step % 3 + step % 2,
                          .queue = capacities.at(step % 4),
                          .order = static_cast<QueueOrder>(step / 7 % 3),
                          .keep_alive = step % 5 * 10us,
                          .on_full = static_cast<RejectionPolicy>(step / 3 % 2)});
        this_thread::sleep_for(20us);
      }
    });
  }
  ledger.expect_one_fate_each();
}

REAL_TEST(ExecutorStress, CancelAgainstCompletion) {
  ThreadPool pool({});
  ScheduledPool scheduled({.remove_on_cancel = true});
  for (int round = 0; round < 3000; ++round) {
    WorkerPool& executor = round % 2 == 0 ? static_cast<WorkerPool&>(pool) : scheduled;
    const auto runs = std::make_shared<std::atomic<int>>();
    const auto task = [runs] { return ++*runs; };
    const Future<int> raced = round % 2 == 0 ? pool.submit(task) : scheduled.schedule(task, 0ms);
    this_thread::compute(round % 50 * 40ns);
    const bool cancelled = raced.cancel(Interrupt::yes);
    ASSERT_FALSE(executor.submit(this_thread::is_interrupted).get());
    ASSERT_EQ(raced.state(), cancelled ? TaskState::cancelled : TaskState::succeeded);
    ASSERT_LE(runs->load(), 1);
    ASSERT_TRUE(cancelled || raced.get() == 1);
  }
}

REAL_TEST(ExecutorStress, CancelledPeriodicJobAlwaysLeavesTheQueue) {
  ScheduledPool pool({.threads = 2, .remove_on_cancel = true});
  for (int round = 0; round < 500; ++round) {
    const Future<void> job = pool.schedule_with_fixed_delay([] {}, 0ms, round % 2 == 0 ? 1ns : 1h);
    this_thread::compute(round % 50 * 100ns);
    ASSERT_TRUE(job.cancel());
  }
  EXPECT_EVENTUALLY(pool.is_quiescent());
}

REAL_TEST(ExecutorStress, TimeOutsAgainstGrantsLoseNoPermit) {
  Semaphore semaphore(2);
  std::atomic<int> holders{0};
  ThreadGroup threads;
  for (int i = 0; i < 5; ++i) {
    threads.start({}, [&] {
      for (int round = 0; round < 500; ++round) {
        const std::optional<Permit> permit = semaphore.try_acquire(round % 20 * 1us);
        if (!permit) continue;
        EXPECT_LE(++holders, 2);
        this_thread::sleep_for(5us);
        --holders;
      }
    });
  }
  threads.join_all();
  EXPECT_EQ(semaphore.available(), 2);
}

}  // namespace
}  // namespace poolscope::testing
