#include <set>

#include "poolscope/poolscope.hpp"
#include "support/tasks.hpp"

// Behaviours of java.util.concurrent.CompletableFuture. docs/java.md explains the ids.
namespace poolscope::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::StartsWith;

using IntFuture = CompletableFuture<int>;

const auto where_it_runs = [](const auto&...) { return thread_name(); };
const auto same = [](int value) { return value; };

std::exception_ptr error_named(const char* name) {
  return std::make_exception_ptr(TaskError(name));
}

void on_thread(const char* name, const std::function<void()>& body) {
  Context::current().start_thread({.name = name}, body)->join();
}

RUNTIME_TEST(ComposeJdk, CF_1_PlainStageRunsOnTheCompletingOrElseTheAttachingThread) {
  ThreadPool pool({.core = 1, .name = "w"});
  const IntFuture source;
  const auto before = source.then(where_it_runs);
  on_thread("T", [&] {
    source.complete(1);
    EXPECT_TRUE(before.is_done());
  });
  EXPECT_EQ(before.get(), "T");
  EXPECT_EQ(source.then(where_it_runs).get(0s), "main");
  EXPECT_EQ(source.then(where_it_runs, pool).get(), "w-1");
}

RUNTIME_TEST(ComposeJdk, CF_2_SiblingsFireNewestFirstAndNoExecutorIsInherited) {
  std::vector<int> fired;
  const CompletableFuture<void> source;
  for (int number = 1; number <= 3; ++number) source.then([&, number] { fired.push_back(number); });
  source.complete();
  EXPECT_THAT(fired, ElementsAre(3, 2, 1));

  ThreadPool pool({.core = 1});
  EXPECT_THAT(supply_async([] {}, pool).then_async(where_it_runs).get(), StartsWith("common-"));
}

RUNTIME_TEST(ComposeJdk, CF_3_CombineWaitsForBothSidesEvenAfterAFailure) {
  IntFuture left;
  IntFuture right;
  const auto both = left.combine(right, where_it_runs);
  on_thread("A", [&] { left.complete(1); });
  on_thread("B", [&] { right.complete(2); });
  EXPECT_EQ(both.get(), "B");

  left = {};
  right = {};
  const IntFuture sum = left.combine(right, std::plus());
  right.fail(error_named("E"));
  EXPECT_FALSE(sum.is_done());
  left.fail(error_named("F"));
  EXPECT_EQ(sum.error(), left.error());
}

RUNTIME_TEST(ComposeJdk, CF_3_ComposeWaitsForTheInnerFuture) {
  const IntFuture outer;
  IntFuture inner;
  const auto next = outer.compose([&](int) { return inner; }).then(where_it_runs);
  on_thread("O", [&] { outer.complete(1); });
  EXPECT_FALSE(next.is_done());
  on_thread("I", [&] { inner.complete(2); });
  EXPECT_EQ(next.get(), "I");
}

// Java wraps the exception on its way down; here every stage has the exception itself.
RUNTIME_TEST(ComposeJdk, CF_4_FailureSkipsOrdinaryStagesAndReachesHandlers) {
  const auto error_seen = [](const auto& done) { return done.error(); };
  const auto skipped = [](int value) {
    ADD_FAILURE();
    return value;
  };
  const IntFuture first;
  const IntFuture later = first.then(skipped).then(skipped);
  const std::exception_ptr error = error_named("E");
  first.fail(error);
  EXPECT_EQ(first.handle(error_seen).get(), error);
  EXPECT_EQ(later.handle(error_seen).get(), error);
  EXPECT_THROW(later.join(), TaskError);
  EXPECT_THROW(later.get(), TaskError);
  EXPECT_EQ(later.exceptionally([](std::exception_ptr) { return 7; }).get(), 7);
  EXPECT_THROW(std::rethrow_exception(supply_async(throw_task_error).handle(error_seen).get()),
               TaskError);
}

RUNTIME_TEST(ComposeJdk, CF_5_AllOfDoesNotFailEarlyAndAnyOfTakesTheFirstOutcome) {
  const IntFuture x;
  const IntFuture y;
  const auto all = all_of(x, y);
  const auto any = any_of(x, y);
  y.fail(error_named("E"));
  EXPECT_FALSE(all.is_done());
  EXPECT_EQ(any.error(), y.error());
  EXPECT_FALSE(x.is_done());
  x.fail(error_named("F"));
  EXPECT_EQ(all.error(), x.error());

  EXPECT_TRUE(all_of(std::vector<IntFuture>()).is_done());
  EXPECT_FALSE(any_of(std::vector<IntFuture>()).is_done());
}

RUNTIME_TEST(ComposeJdk, CF_6_CancelNeverInterruptsAndTravelsOnlyDownstream) {
  Hold hold;
  NameLog ran;
  {
    ThreadPool pool({.core = 1});
    const auto running = supply_async(hold.task(), pool);
    const auto dependant = running.then(ran.task("dependant"));
    const auto queued = supply_async(ran.task("queued"), pool);
    hold.await_arrivals();
    EXPECT_TRUE(running.cancel());
    EXPECT_TRUE(queued.cancel());
    EXPECT_TRUE(running.is_cancelled());
    EXPECT_THROW(running.join(), Cancelled);
    EXPECT_THROW(dependant.join(), Cancelled);
    EXPECT_FALSE(dependant.is_cancelled());
    hold.release();
  }
  EXPECT_EQ(hold.interruptions(), 0);

  const CompletableFuture<void> source;
  EXPECT_TRUE(source.then(ran.task("cancelled")).cancel());
  EXPECT_TRUE(source.complete());
  EXPECT_THAT(ran.entries(), IsEmpty());
}

VIRTUAL_TEST(ComposeJdk, CF_7_TimeOutsCountQueueingTimeAndFreeNoThread) {
  Hold hold;
  ThreadPool pool({.core = 1});
  const Stopwatch watch;
  const auto held = supply_async(hold.task(), pool);
  EXPECT_EQ(held.or_timeout(100ms), held);
  const auto handler = held.handle(where_it_runs);
  const auto skipped = [] {
    ADD_FAILURE();
    return 1;
  };
  const IntFuture queued = supply_async(skipped, pool).complete_on_timeout(-1, 100ms);
  EXPECT_THAT(handler.get(), StartsWith("timer"));
  EXPECT_THROW(held.get(), TimedOut);
  EXPECT_EQ(queued.get(), -1);
  EXPECT_EQ(watch.ms(), 100);
  EXPECT_EQ(pool.counters().active_threads, 1);
  EXPECT_EQ(hold.interruptions(), 0);
  hold.release();
}

RUNTIME_TEST(ComposeJdk, CF_8_RejectionIsThrownBySupplyAsyncButStoredByLaterStages) {
  Hold hold;
  ThreadPool pool({.core = 1, .queue = 0});
  pool.execute(hold.task());
  EXPECT_THROW(supply_async([] {}, pool), Rejected);
  const IntFuture source;
  const IntFuture before = source.then(same, pool);
  source.complete(1);
  const IntFuture after = source.then(same, pool);
  EXPECT_THROW(before.get(), Rejected);
  EXPECT_THROW(after.get(), Rejected);
  hold.release();
}

RUNTIME_TEST(ComposeJdk, CF_9_WhenCompleteDoesNotRecoverAndTheFirstCompletionWins) {
  const auto throw_other = [](const IntFuture&) { throw std::domain_error("F"); };
  const IntFuture failed = failed_future<int>(error_named("E"));
  const IntFuture succeeded = completed_future(1);
  EXPECT_THROW(failed.when_complete([](const IntFuture&) {}).get(), TaskError);
  EXPECT_THROW(succeeded.when_complete(throw_other).get(), std::domain_error);
  EXPECT_THROW(failed.when_complete(throw_other).get(), TaskError);
  EXPECT_FALSE(succeeded.complete(2));
  EXPECT_EQ(succeeded.get(), 1);
  {
    ThreadPool pool({.core = 1});
    supply_async(throw_task_error, pool);
  }
  EXPECT_THAT(uncaught_exceptions(), IsEmpty());
}

TEST(ComposeJdkVirtual, CF_10_AsyncTasksUseTheCommonPoolHoweverSmallItIs) {
  std::vector<std::size_t> threads;
  for (const int cores : {1, 2, 3, 4, 12}) {
    std::set<std::string> names;
    Context(VirtualRuntime::create({.cores = cores})).run([&] {
      std::vector<CompletableFuture<void>> tasks(20);
      std::ranges::generate(tasks, [&] {
        return supply_async([&] {
          names.insert(thread_name());
          this_thread::sleep_for(1s);
        });
      });
      all_of(tasks).get();
    });
    threads.push_back(names.size());
  }
  EXPECT_THAT(threads, ElementsAre(1, 1, 2, 3, 11));
}

VIRTUAL_TEST(ComposeJdk, FJP_7_JoiningAFutureIsManagedBlocking) {
  const CompletableFuture<void> release;
  ForkJoinPool pool(2);
  for (int i = 0; i < 6; ++i) {
    pool.execute([&] { release.join(); });
    this_thread::sleep_for(40ms);
  }
  const ForkJoinCounters counters = pool.counters();
  EXPECT_EQ(counters.queued_submissions, 0);
  EXPECT_EQ(counters.pool_size, 7);
  EXPECT_EQ(counters.active_threads, 0);
  EXPECT_EQ(counters.running_threads, 0);
  EXPECT_EQ(counters.parallelism, 2);
  release.complete();
}

}  // namespace
}  // namespace poolscope::testing
