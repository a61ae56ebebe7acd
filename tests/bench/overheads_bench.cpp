#include <benchmark/benchmark.h>

#include <algorithm>
#include <thread>

#include "poolscope/poolscope.hpp"

// Measures the costs that the virtual clock's "native" set charges, as Overheads.java does the
// JDK's. The cost of a fork is fork_on_fib's.
namespace poolscope::bench {
namespace {

using namespace std::chrono_literals;

/// `trial` returns how long it took to pay the cost `times` times.
void report_median(benchmark::State& state, int times, const std::function<Duration()>& trial) {
  std::vector<Duration> results;
  while (state.KeepRunning()) results.push_back(trial());
  std::ranges::sort(results);
  state.counters["median_ns"] = to_seconds(results[results.size() / 2]) * 1e9 / times;
}

/// One worker forks and then blocks, so that the other steals every task.
void overhead_steal(benchmark::State& state) {
  constexpr int tasks = 20'000;
  ForkJoinPool pair(2);
  report_median(state, tasks, [&] {
    Latch forked;
    Latch done(tasks);
    return pair.invoke([&] {
      Forked<Instant> start = fork([&] {
        forked.wait();
        return this_thread::now();
      });
      for (int i = 0; i < tasks; ++i) fork([&] { done.count_down(); }).detach();
      forked.count_down();
      done.wait();
      return this_thread::now() - start.join();
    });
  });
}
BENCHMARK(overhead_steal)->Iterations(41);

void overhead_wake_up(benchmark::State& state) {
  report_median(state, 1, [] {
    Latch alarm;
    Instant woke;
    ThreadGroup threads;
    threads.start({}, [&] {
      alarm.wait();
      woke = this_thread::now();
    });
    this_thread::sleep_for(1ms);
    const Instant rang = this_thread::now();
    alarm.count_down();
    threads.join_all();
    return woke - rang;
  });
}
BENCHMARK(overhead_wake_up)->Iterations(301);

/// Twice as many yielding threads as cores, so that every yield is a switch.
void overhead_context_switch(benchmark::State& state) {
  constexpr int yields = 5000;
  report_median(state, 2 * yields, [] {
    const Instant start = this_thread::now();
    ThreadGroup threads;
    for (int i = 0; i < 2 * platform::available_cores(); ++i) {
      threads.start({}, [] {
        for (int k = 0; k < yields; ++k) std::this_thread::yield();
      });
    }
    threads.join_all();
    return this_thread::now() - start;
  });
}
BENCHMARK(overhead_context_switch)->Iterations(11);

void overhead_thread_start(benchmark::State& state) {
  report_median(state, 1, [] {
    const Instant asked = this_thread::now();
    Instant running;
    ThreadGroup().start({}, [&] { running = this_thread::now(); });
    return running - asked;
  });
}
BENCHMARK(overhead_thread_start)->Iterations(301);

/// A task takes two turns at the queue: in and out.
void overhead_queue_lock(benchmark::State& state) {
  constexpr int tasks = 200'000;
  ThreadPool pool({.core = 2, .max = 2});
  report_median(state, 2 * tasks, [&] {
    const Instant start = this_thread::now();
    for (int i = 0; i < tasks; ++i) pool.execute([] {});
    pool.submit([] {}).get();
    return this_thread::now() - start;
  });
}
BENCHMARK(overhead_queue_lock)->Iterations(11);

}  // namespace
}  // namespace poolscope::bench
