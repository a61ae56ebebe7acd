#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

#include "poolscope/poolscope.hpp"
#include "race.hpp"

namespace poolscope::bench {
namespace {

long our_fib(int n) {
  if (n < 2) return n;
  auto [a, b] = join([n] { return our_fib(n - 1); }, [n] { return our_fib(n - 2); });
  return a + b;
}

long tbb_fib(int n) {
  if (n < 2) return n;
  long a = 0;
  long b = 0;
  tbb::parallel_invoke([&a, n] { a = tbb_fib(n - 1); }, [&b, n] { b = tbb_fib(n - 2); });
  return a + b;
}

/// The cost of a fork, on fib with no cut-off.
void fork_on_fib(benchmark::State& state) {
  const auto n = static_cast<int>(state.range(0));
  const auto workers = static_cast<int>(state.range(1));
  long answer = 0;
  long next = 1;
  for (int i = 0; i < n; ++i) answer = std::exchange(next, answer + next);

  ForkJoinPool pool(workers);
  tbb::task_arena arena(workers);
  race(state, static_cast<double>(next - 1),
       {{"poolscope", [&] { return pool.invoke([n] { return our_fib(n); }) == answer; }},
        {"tbb", [&] { return arena.execute([n] { return tbb_fib(n); }) == answer; }}});
}
BENCHMARK(fork_on_fib)
    ->ArgNames({"n", "workers"})
    ->ArgsProduct({{24, 32}, {1, 2}})
    ->Iterations(15)
    ->UseManualTime();

/// Races pools of two sizes on `jobs` runs of fib(n), each invoked from outside.
void race_sizes(benchmark::State& state, int workers, int usual_workers, int n, int jobs) {
  ForkJoinPool pool(workers);
  ForkJoinPool usual(usual_workers);
  const long answer = tbb_fib(n);
  const auto run_on = [&](ForkJoinPool& target) {
    bool right = true;
    for (int job = 0; job < jobs; ++job)
      right &= target.invoke([n] { return our_fib(n); }) == answer;
    return right;
  };
  race(state, jobs,
       {{"poolscope", [&] { return run_on(pool); }},
        {"pool_of_" + std::to_string(usual_workers), [&] { return run_on(usual); }}});
}

/// fib(14) takes about 3 microseconds, too little for a second worker to help.
void small_job_on_two_workers(benchmark::State& state) { race_sizes(state, 2, 1, 14, 2000); }
BENCHMARK(small_job_on_two_workers)->Iterations(15)->UseManualTime();

void four_workers_a_core(benchmark::State& state) {
  const int cores = platform::available_cores();
  race_sizes(state, 4 * cores, cores, 32, 1);
}
BENCHMARK(four_workers_a_core)->Iterations(15)->UseManualTime();

}  // namespace
}  // namespace poolscope::bench
