#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "poolscope/poolscope.hpp"
#include "poolscope/runtime/random.hpp"
#include "support/runtimes.hpp"

namespace poolscope::testing {
namespace {

long fib(int n) {
  if (n < 2) return n;
  auto [a, b] = join([n] { return fib(n - 1); }, [n] { return fib(n - 2); });
  return a + b;
}

int depth(int levels) {
  if (levels == 0) return 0;
  return 1 + join([levels] { return depth(levels - 1); }, [] {}).first;
}

void compute_range(int items, Duration each) {
  if (items == 1) {
    this_thread::compute(each);
    return;
  }
  join([=] { compute_range(items / 2, each); }, [=] { compute_range(items - items / 2, each); });
}

RUNTIME_TEST(ForkJoin, JoinReturnsBothResults) {
  for (const int workers : {1, 2, 7}) {
    ForkJoinPool pool(workers);
    EXPECT_EQ(pool.invoke([] { return fib(14); }), 377);
  }
}

RUNTIME_TEST(ForkJoin, JoinOutsideAPoolUsesTheCommonOne) {
  EXPECT_EQ(fib(14), 377);
  EXPECT_EQ(ForkJoinPool::common().parallelism(), test_cores - 1);
  EXPECT_GT(ForkJoinPool::common().counters().pool_size, 0);
  EXPECT_EQ(fork([] { return fib(10); }).join(), 55);
}

TEST(ForkJoin, WorksWithNoContextAtAll) {
  EXPECT_EQ(fib(22), 17711);
  ForkJoinPool workers(4);
  EXPECT_EQ(workers.invoke([] { return fib(22); }), 17711);
}

RUNTIME_TEST(ForkJoin, TasksAndResultsMayBeMoveOnly) {
  ForkJoinPool pool(2);
  const auto make = [](int n) {
    return [p = std::make_unique<int>(n)]() mutable { return std::move(p); };
  };
  EXPECT_EQ(*pool.submit(make(1)).get(), 1);
  EXPECT_EQ(*pool.invoke(make(2)), 2);
  EXPECT_EQ(*pool.invoke([&] { return fork(make(3)).join(); }), 3);
  const auto [left, right] = pool.invoke([&] { return join(make(4), make(5)); });
  EXPECT_EQ(*left + *right, 9);
}

RUNTIME_TEST(ForkJoin, ForksCanBeJoinedInAnyOrder) {
  for (const StealPolicy steal : {StealPolicy::oldest, StealPolicy::half, StealPolicy::off}) {
    ForkJoinPool pool({.parallelism = 3, .rules = {.steal = steal}});
    pool.invoke([] {
      std::vector<std::pair<int, Forked<int>>> forks;
      forks.reserve(300);
      for (int i = 0; i < 300; ++i) forks.emplace_back(i, fork([i] { return i * i; }));
      std::ranges::shuffle(forks, RandomStream(Context::current().seed()));
      for (auto& [i, task] : forks) EXPECT_EQ(task.join(), i * i);
    });
    EXPECT_EQ(pool.counters().queued_tasks, 0);
  }
}

RUNTIME_TEST(ForkJoin, ATaskMayJoinItsElderSibling) {
  ForkJoinPool pool(3);
  const int length = pool.invoke([] {
    Forked<int> last = fork([] { return 0; });
    for (int i = 0; i < 100; ++i) {
      last = fork([elder = std::move(last)]() mutable { return elder.join() + 1; });
    }
    return last.join();
  });
  EXPECT_EQ(length, 100);
}

RUNTIME_TEST(ForkJoin, ExceptionOfAStolenTaskReachesTheJoiner) {
  ForkJoinPool pool(2);
  const auto throw_from_thief = [] {
    Latch stolen;
    join([&] { stolen.wait(); },
         [&] {
           stolen.count_down();
           throw std::out_of_range("from the thief");
         });
  };
  EXPECT_THROW(pool.invoke(throw_from_thief), std::out_of_range);
  EXPECT_THROW(pool.invoke([] { fork([] { throw std::domain_error(""); }).join(); }),
               std::domain_error);
}

RUNTIME_TEST(ForkJoin, JoinSettlesItsForkBeforeItUnwinds) {
  ForkJoinPool pool(2);
  bool second_ended = false;
  const auto both_throw = [&] {
    join([] { throw std::out_of_range("first"); },
         [&] {
           this_thread::compute(1ms);
           second_ended = true;
           throw std::domain_error("second");
         });
  };
  EXPECT_THROW(pool.invoke(both_throw), std::out_of_range);
  EXPECT_TRUE(second_ended);
}

RUNTIME_TEST(ForkJoin, ExceptionThatNobodyAwaitsIsReported) {
  {
    ForkJoinPool pool(2);
    pool.execute([] { throw std::out_of_range("executed"); });
    pool.invoke([] { fork([] { throw std::out_of_range("detached"); }).detach(); });
  }
  EXPECT_EQ(uncaught_exceptions().size(), 2);
}

RUNTIME_TEST(ForkJoin, RecursionTenThousandJoinsDeepWorks) {
  // ThreadSanitizer itself crashes beyond 65,536 frames, and an unoptimised join takes eight.
  constexpr int levels = platform::thread_sanitizer ? 4'000 : 10'000;
  ForkJoinPool pool(2);
  EXPECT_EQ(pool.invoke([] { return depth(levels); }), levels);
  EXPECT_EQ(depth(levels), levels) << "as a guest of the common pool";
}

RUNTIME_TEST(ForkJoin, IdleWorkersParkAndWakeAgain) {
  ForkJoinPool pool(3);
  for (int round = 0; round < 5; ++round) {
    Latch all_in(3);
    const auto meet = [&] {
      all_in.count_down();
      all_in.wait();
    };
    // The first part warms the deque up, so that the forks that matter take the fast path.
    pool.invoke([&] {
      fib(12);
      join(meet, [&] { join(meet, meet); });
    });
    ASSERT_TRUE(eventually([&] { return pool.counters().running_threads == 0; }));
    EXPECT_EQ(pool.counters().active_threads, 0);
    EXPECT_EQ(pool.counters().pool_size, 3);
  }
}

RUNTIME_TEST(ForkJoin, GrowingStartsWorkersForQueuedForks) {
  Latch forked;
  Latch all_in(3);
  const auto meet = [&] {
    all_in.count_down();
    all_in.wait();
  };
  ForkJoinPool pool(1);
  const Future<void> root = pool.submit([&] {
    fib(12);
    auto first = fork(meet);
    auto second = fork(meet);
    forked.count_down();
    meet();
  });
  forked.wait();
  pool.set_parallelism(3);
  root.get();
  pool.set_parallelism(1);
  EXPECT_TRUE(eventually([&] { return pool.counters().pool_size == 1; }));
}

VIRTUAL_TEST(ForkJoin, ShrinkingTakesEffectAtTheNextJoin) {
  ForkJoinPool pool(4);
  const Future<void> root = pool.submit([] { compute_range(256, 1ms); });
  this_thread::sleep_for(16ms);
  pool.set_parallelism(1);
  root.get();
  // 64 items are done by 16 ms, and one worker does the rest but for a few.
  EXPECT_GT(this_thread::now(), Instant(195ms));
  EXPECT_LT(this_thread::now(), Instant(212ms));
}

VIRTUAL_TEST(ForkJoin, StealingSpreadsWorkAndWithoutItOneWorkerDoesAll) {
  for (const StealPolicy steal :
       {StealPolicy::oldest, StealPolicy::half, StealPolicy::newest, StealPolicy::off}) {
    ForkJoinPool pool({.parallelism = 4, .rules = {.steal = steal}});
    const Instant start = this_thread::now();
    pool.invoke([] { compute_range(256, 1ms); });
    const Duration took = this_thread::now() - start;
    EXPECT_GE(took, steal == StealPolicy::off ? 256ms : 64ms);
    EXPECT_LE(took, steal == StealPolicy::off ? 257ms : 80ms);
    EXPECT_EQ(pool.counters().steals == 0, steal == StealPolicy::off);
  }
}

RUNTIME_TEST(ForkJoin, StealingHalfMovesHalfTheDeque) {
  Latch forked;
  Latch first_stolen;
  Latch release;
  ForkJoinPool pool({.parallelism = 1, .rules = {.steal = StealPolicy::half}});
  pool.execute([&] {
    for (int i = 0; i < 8; ++i) {
      fork([&] {
        first_stolen.count_down();
        release.wait();
      }).detach();
    }
    forked.count_down();
    release.wait();
  });
  forked.wait();
  pool.set_parallelism(2);
  first_stolen.wait();
  EXPECT_EQ(pool.counters().steals, 4);
  EXPECT_EQ(pool.counters().queued_tasks, 7);
  release.count_down();
}

RUNTIME_TEST(ForkJoin, ShutdownFinishesAcceptedWorkAndRefusesMore) {
  Latch release;
  ForkJoinPool pool(2);
  const Future<long> accepted = pool.submit([&] {
    release.wait();
    return fib(10);
  });
  pool.shutdown();
  EXPECT_THROW(pool.execute([] {}), Rejected);
  EXPECT_FALSE(pool.await_termination(0s));
  release.count_down();
  EXPECT_TRUE(pool.await_termination(1h));
  EXPECT_TRUE(pool.is_terminated());
  EXPECT_EQ(accepted.get(), 55);
  EXPECT_EQ(pool.counters().pool_size, 0);
}

RUNTIME_TEST(ForkJoin, ShutdownNowCancelsQueuedForksAndInterrupts) {
  Latch forked;
  ForkJoinPool pool(1);
  const Future<void> root = pool.submit([&] {
    auto child = fork([] { ADD_FAILURE() << "a cancelled task ran"; });
    forked.count_down();
    EXPECT_THROW(this_thread::sleep_for(1h), Interrupted);
    child.join();
  });
  forked.wait();
  const Future<void> queued = pool.submit([] {});
  EXPECT_TRUE(pool.shutdown_now().empty());
  EXPECT_TRUE(queued.is_cancelled());
  EXPECT_THROW(root.get(), Cancelled);
  EXPECT_TRUE(pool.await_termination(1h));
}

RUNTIME_TEST(ForkJoin, PoolMakesDoWhenAThreadCannotStart) {
  Context::current().set_max_threads(0);
  ForkJoinPool pool(4);
  EXPECT_THROW(pool.execute([] {}), ThreadStartError);
  Context::current().set_max_threads(1);
  EXPECT_EQ(pool.invoke([] { return fib(10); }), 55);
  EXPECT_EQ(pool.counters().pool_size, 1);
}

RUNTIME_TEST(ForkJoin, PoolGrowsAgainOnceThreadsCanStart) {
  Context::current().set_max_threads(0);
  ForkJoinPool pool(2);
  EXPECT_THROW(pool.execute([] {}), ThreadStartError);
  Context::current().set_max_threads(2);
  pool.invoke([] { fib(10); });
  EXPECT_EQ(pool.counters().pool_size, 2);
}

RUNTIME_TEST(ForkJoin, ForkedFunctionsMayHaveAnySizeAndAlignment) {
  struct alignas(128) Aligned {
    int value = 1;
  };
  ForkJoinPool pool(1);
  pool.invoke([] {
    for (int round = 0; round < 3; ++round) {
      auto small = fork([round] { return round; });
      auto large =
          fork([many = std::array<int, 100>{round}] { return many.front() + many.back(); });
      auto aligned = fork([one = Aligned()] { return static_cast<const void*>(&one); });
      EXPECT_EQ(std::bit_cast<std::uintptr_t>(aligned.join()) % alignof(Aligned), 0);
      EXPECT_EQ(small.join() + large.join(), 2 * round);
    }
  });
}

RUNTIME_TEST(ForkJoin, SubmissionsKeepTheirOrderAroundOnesThatAJoinerTakes) {
  Latch submitted;
  Log<int> ran;
  std::vector<Future<void>> futures(100);
  std::vector<int> expected{5, 90};
  {
    ForkJoinPool pool(1);
    pool.execute([&] {
      submitted.wait();
      futures[5].get();
      futures[90].get();
    });
    for (int i = 0; i < 100; ++i) {
      const auto note = [&ran, i] { ran.add(i); };
      if (i % 5 == 0) {
        futures[i] = pool.submit(note);
      } else {
        pool.execute(note);
      }
      if (i != 5 && i != 90) expected.push_back(i);
    }
    submitted.count_down();
  }
  EXPECT_EQ(ran.entries(), expected);
}

TEST(ForkJoin, InvalidSettingsThrowWithTheReason) {
  using ::testing::HasSubstr;
  using ::testing::ThrowsMessage;
  EXPECT_THAT([] { ForkJoinPool(0); }, ThrowsMessage<std::invalid_argument>(HasSubstr("not 0")));
  EXPECT_THAT([] { ForkJoinPool({.rules = {.steal = StealPolicy::newest}}); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("virtual clock only")));
}

/// Forks a lopsided tree in every way that the library allows, and counts its leaves.
int grow(RandomStream random, int budget, std::atomic<int>& detached) {
  if (budget <= 1) return 1;
  const int left = 1 + static_cast<int>(random.below(budget - 1));
  const auto first = [=, &detached] { return grow(random.branch(1), left, detached); };
  const auto second = [=, &detached] { return grow(random.branch(2), budget - left, detached); };
  if (random.below(8) == 0) fork([&] { ++detached; }).detach(), --detached;
  if (random.below(3) > 0) {
    const auto [a, b] = join(first, second);
    return a + b;
  }
  auto a = fork(first);
  auto b = fork(second);
  const int elder = a.join();
  return elder + b.join();
}

void churn(int rounds, int leaves) {
  std::atomic<int> detached = 0;
  {
    ForkJoinPool pool(3);
    RandomStream random(Context::current().seed());
    for (int round = 0; round < rounds; ++round) {
      std::vector<Future<int>> roots;
      roots.reserve(3);
      for (int i = 0; i < 3; ++i) {
        roots.push_back(pool.submit(
            [&, own = random.branch(random())] { return grow(own, leaves, detached); }));
      }
      pool.set_parallelism(1 + static_cast<int>(random.below(8)));
      constexpr std::array policies{StealPolicy::oldest, StealPolicy::oldest, StealPolicy::half,
                                    StealPolicy::off};
      pool.set_rules({.order = random.below(2) == 0 ? DequeOrder::lifo : DequeOrder::fifo,
                      .steal = policies.at(random.below(policies.size()))});
      for (const Future<int>& root : roots) ASSERT_EQ(root.get(), leaves);
    }
  }
  EXPECT_EQ(detached, 0);
}

REAL_TEST(ForkJoinStress, NoTaskIsLostWhileThePoolChanges) { churn(150, 400); }

VIRTUAL_TEST(ForkJoinStress, NoTaskIsLostWhileThePoolChangesAnywhere) { churn(15, 60); }

RUNTIME_TEST(ForkJoinStress, PlainJoinsNeverStartASpare) {
  const int rounds = Context::current().runtime().is_virtual() ? 2 : 60;
  ForkJoinPool pool(8);
  for (int round = 0; round < rounds; ++round) {
    EXPECT_EQ(pool.invoke([] { return fib(12); }), fib(12));
  }
  // A spare would still be there, waiting out its keep-alive.
  EXPECT_LE(pool.counters().pool_size, 8);
  EXPECT_LE(ForkJoinPool::common().counters().pool_size, test_cores - 1);
}

REAL_TEST(ForkJoinStress, NoWakeUpIsLost) {
  ForkJoinPool pool(2);
  // A fork is thousands of times slower under ThreadSanitizer.
  constexpr int rounds = platform::thread_sanitizer ? 80 : 1500;
  for (int round = 0; round < rounds; ++round) {
    pool.invoke([round] {
      // The other worker falls asleep at some point of this, and must wake for the fork after it.
      for (int i = 0; i < round % 40; ++i) fib(8);
      Latch stolen;
      join([&] { stolen.wait(); }, [&] { stolen.count_down(); });
    });
  }
  EXPECT_GE(pool.counters().steals, rounds);
}

}  // namespace
}  // namespace poolscope::testing
