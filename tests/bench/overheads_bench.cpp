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

/// From a fork until a worker that is already awake has stolen it: the quickest tenth of many.
void overhead_steal(benchmark::State& state) {
  ForkJoinPool pair(2);
  report_median(state, 1, [&] {
    return pair.invoke([] {
      std::vector<Duration> times(500);
      for (Duration& time : times) {
        std::atomic<Instant> stolen{never};
        const Instant start = this_thread::now();
        join(
            [&] {
              while (stolen.load() == never) platform::relax_cpu();
            },
            [&] { stolen = this_thread::now(); });
        time = stolen.load() - start;
      }
      std::ranges::sort(times);
      return times[times.size() / 10];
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
