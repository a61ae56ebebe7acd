#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scheduler/mailbox.hpp"
#include "poolscope/scheduler/scheduled_pool.hpp"
#include "poolscope/scheduler/semaphore.hpp"
#include "poolscope/scheduler/thread_pool.hpp"
#include "support/tasks.hpp"
#include "support/trace_checker.hpp"

// What a view can learn about each kind of pool from the trace alone.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;
using this_thread::sleep_for;

class ExecutorTraceVirtual : public ::testing::Test {
 protected:
  void record(const std::function<void()>& body) {
    Context(VirtualRuntime::create(), {.sink = &checker_}).run(body);
    EXPECT_THAT(checker_.faults(), ::testing::IsEmpty());
  }

  const TraceState& state() {
    Context::current().recorder()->drain();
    return checker_.state();
  }
  const PoolState& traced(const Executor& pool) { return state().pool(pool.trace_id()); }
  const ThreadState& worker(const Executor& pool, int index) {
    return *state().thread(traced(pool).workers.at(index));
  }
  const ThreadState& self() {
    return *state().thread(Context::current().recorder()->current_thread());
  }

  std::string name(const TaskInfo& task) { return checker_.names().describe(task.label); }
  std::vector<std::string> names(const TaskQueue& queue) {
    std::vector<std::string> texts;
    texts.reserve(queue.size());
    for (std::size_t i = 0; i < queue.size(); ++i) texts.push_back(name(queue[i]));
    return texts;
  }

 private:
  TraceChecker checker_{TraceChecker::Clock::is_virtual};
};

TEST_F(ExecutorTraceVirtual, ShowsLimitsHandOffsAndTheQueueInOrderOfTaking) {
  record([&] {
    Hold hold;
    ThreadPool pool({.core = 1, .max = 2, .queue = 3, .order = QueueOrder::priority});
    for (const int each : {9, 2, 3, 1, 8}) {
      pool.execute(hold.task(), {label(std::to_string(each)), each});
    }
    EXPECT_EQ(traced(pool).kind, PoolKind::thread_pool);
    EXPECT_EQ(traced(pool).max, 2);
    EXPECT_EQ(traced(pool).capacity, 3);
    EXPECT_THAT(names(traced(pool).hand_offs), ElementsAre("9", "8"));
    EXPECT_EQ(traced(pool).hand_offs.newest().receiver, 1);
    EXPECT_THAT(names(traced(pool).submissions), ElementsAre("1", "2", "3"));
    pool.set_order(QueueOrder::lifo);
    EXPECT_THAT(names(traced(pool).submissions), ElementsAre("1", "3", "2"));

    hold.await_arrivals(2);
    EXPECT_TRUE(traced(pool).hand_offs.empty());
    EXPECT_FALSE(worker(pool, 0).beyond_core);
    EXPECT_TRUE(worker(pool, 1).beyond_core);
    hold.release();
  });
}

TEST_F(ExecutorTraceVirtual, ShowsWhatEachPolicyDid) {
  record([&] {
    Hold hold;
    ThreadPool pool({.queue = 1, .on_full = RejectionPolicy::caller_runs});
    pool.execute(hold.task());
    pool.execute([] {}, {label("old")});
    pool.execute([&] { EXPECT_EQ(self().stack.back().borrower, pool.trace_id()); });
    pool.set_on_full(RejectionPolicy::discard);
    pool.execute([] {}, {label("unwanted")});
    EXPECT_EQ(name(state().last_beat()->task), "unwanted");
    pool.set_on_full(RejectionPolicy::discard_oldest);
    pool.execute([] {}, {label("new")});
    EXPECT_THAT(names(traced(pool).submissions), ElementsAre("new"));
    EXPECT_EQ(traced(pool).rejected, 3);
    EXPECT_EQ(traced(pool).caller_ran, 1);
    EXPECT_EQ(traced(pool).discarded, 2);
    EXPECT_EQ(traced(pool).finished, 0);
    hold.release();
  });
}

TEST_F(ExecutorTraceVirtual, ShowsDueTimesAndLateness) {
  record([&] {
    ScheduledPool pool;
    pool.schedule([] { sleep_for(1s); }, 200ms, {label("late")});
    pool.schedule([] { sleep_for(400ms); }, 100ms, {label("slow")});
    EXPECT_THAT(names(traced(pool).submissions), ElementsAre("slow", "late"));
    EXPECT_EQ(traced(pool).submissions[1].due, Instant(200ms));
    sleep_for(600ms);
    const Frame running = worker(pool, 0).stack.back();
    EXPECT_EQ(running.started - running.task.due, 300ms);
    EXPECT_EQ(traced(pool).worst_lateness, 300ms);
  });
}

TEST_F(ExecutorTraceVirtual, ShowsWhoWaitsForWhichTaskAndPermit) {
  record([&] {
    Semaphore database(1, "db");
    ThreadPool pool({.core = 2});
    Mailbox mailbox(pool);
    const Permit held = database.acquire();
    const auto query =
        mailbox.submit([&] { return database.try_acquire(1s).has_value(); }, {label("query")});
    pool.execute([query] { query.wait(); });
    sleep_for(1ms);
    const SemaphoreId id = worker(pool, 0).awaited_semaphore;
    EXPECT_EQ(traced(mailbox).host, pool.trace_id());
    EXPECT_EQ(worker(pool, 1).awaited, worker(pool, 0).stack.back().task.id);
    EXPECT_EQ(name(state().semaphore(id).waiters.at(0).task), "query");
    EXPECT_EQ(state().thread(state().semaphore(id).holders.at(0).thread), &self());
    EXPECT_EQ(self().awaited_semaphore, SemaphoreId::none);

    EXPECT_FALSE(query.get());
    EXPECT_EQ(state().semaphore(id).timeouts, 1);
    EXPECT_TRUE(state().semaphore(id).waiters.empty());
    EXPECT_EQ(traced(mailbox).finished, 1);
  });
}

}  // namespace
}  // namespace poolscope::testing
