#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <array>
#include <atomic>
#include <numeric>
#include <thread>

#include "poolscope/poolscope.hpp"
#include "poolscope/runtime/random.hpp"
#include "race.hpp"

// Tasks that are forked and joined one by one, and tasks from outside.
namespace poolscope::bench {
namespace {

/// Gives each of `count` children a task, and sums their results.
struct OurChildren {
  template <class Child>
  static long sum(int count, const Child& child) {
    std::vector<Forked<long>> forks;
    forks.reserve(count);
    for (int i = 0; i < count; ++i) forks.push_back(fork([&child, i] { return child(i); }));
    long total = 0;
    for (int i = count; i > 0; --i) total += forks[i - 1].join();
    return total;
  }
};

struct TbbChildren {
  template <class Child>
  static long sum(int count, const Child& child) {
    std::vector<long> results(count);
    tbb::task_group group;
    for (int i = 0; i < count; ++i) group.run([&child, &results, i] { results[i] = child(i); });
    group.wait();
    return std::reduce(results.begin(), results.end());
  }
};

struct SerialChildren {
  template <class Child>
  static long sum(int count, const Child& child) {
    long total = 0;
    for (int i = 0; i < count; ++i) total += child(i);
    return total;
  }
};

/// Races `work(children)`, whose result is also its number of units, on `range(0)` workers.
template <class Work>
void race_forks(benchmark::State& state, const Work& work) {
  const auto workers = static_cast<int>(state.range(0));
  const long answer = work(SerialChildren());
  ForkJoinPool pool(workers);
  tbb::task_arena arena(workers);
  race(state, static_cast<double>(answer),
       {{"poolscope", [&] { return pool.invoke([&] { return work(OurChildren()); }) == answer; }},
        {"tbb", [&] { return arena.execute([&] { return work(TbbChildren()); }) == answer; }},
        {"serial", [&] { return work(SerialChildren()) == answer; }}});
}

void on_one_and_two_workers(benchmark::internal::Benchmark* row) {
  row->ArgName("workers")->Arg(1)->Arg(2)->Iterations(15)->UseManualTime();
}

/// About a microsecond of arithmetic.
long short_task(int seed) {
  auto bits = static_cast<std::uint64_t>(seed);
  for (int i = 0; i < 300; ++i) bits = RandomStream(bits)();
  benchmark::DoNotOptimize(bits);
  return 1;
}

void flat_loop(benchmark::State& state) {
  race_forks(state, [](auto children) { return children.sum(10'000, short_task); });
}
BENCHMARK(flat_loop)->Apply(on_one_and_two_workers);

/// Counts the legal placements of queens on the first rows of a board, each with a task.
template <class Children>
long placements(unsigned free_columns, unsigned left, unsigned right) {
  std::array<unsigned, 32> squares;
  int count = 0;
  for (unsigned open = free_columns & ~(left | right); open != 0; open &= open - 1) {
    squares[count++] = open & -open;
  }
  if (count == 0) return 1;
  return 1 + Children::sum(count, [&](int i) {
           const unsigned square = squares[i];
           return placements<Children>(free_columns ^ square, (left | square) << 1,
                                       (right | square) >> 1);
         });
}

void queens(benchmark::State& state) {
  race_forks(state, []<class Children>(Children) { return placements<Children>(0x7ff, 0, 0); });
}
BENCHMARK(queens)->Apply(on_one_and_two_workers);

/// Counts the nodes of a tree in which nearly every subtree is tiny and a few are huge.
template <class Children>
long nodes(RandomStream random, int children) {
  if (children == 0) return 1;
  return 1 + Children::sum(children, [&](int i) {
           RandomStream own = random.branch(i);
           const int grandchildren = own.below(1000) < 247 ? 4 : 0;
           return nodes<Children>(own, grandchildren);
         });
}

void unbalanced_tree(benchmark::State& state) {
  race_forks(state,
             []<class Children>(Children) { return nodes<Children>(RandomStream(1), 2000); });
}
BENCHMARK(unbalanced_tree)->Apply(on_one_and_two_workers);

/// One thread hands empty tasks to the workers, and waits until they have all run.
void submit_from_outside(benchmark::State& state) {
  constexpr int tasks = 200'000;
  const auto workers = static_cast<int>(state.range(0));
  std::vector<std::atomic<bool>> ran(tasks);
  const auto flood = [&](const auto& submit) {
    for (std::atomic<bool>& each : ran) {
      submit([&each] { each.store(true, std::memory_order_release); });
    }
    for (std::atomic<bool>& each : ran) {
      while (!each.load(std::memory_order_acquire)) std::this_thread::yield();
      each.store(false, std::memory_order_relaxed);
    }
    return true;
  };
  ForkJoinPool pool(workers);
  tbb::task_arena arena(workers, 0);
  race(state, tasks,
       {{"poolscope", [&] { return flood([&](auto task) { pool.execute(task); }); }},
        {"tbb", [&] { return flood([&](auto task) { arena.enqueue(task); }); }}});
}
BENCHMARK(submit_from_outside)->Apply(on_one_and_two_workers);

}  // namespace
}  // namespace poolscope::bench
