#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <QThreadPool>
#include <atomic>
#include <future>
#include <latch>
#include <thread>

#include "poolscope/poolscope.hpp"
#include "race.hpp"

namespace poolscope::bench {
namespace {

constexpr int workers = 2;
constexpr int tasks = 200'000;
/// A submitter with futures collects them after this many, as a caller with a batch of work does.
constexpr int batch = 1000;

/// The same pools for every benchmark here, each with `workers` threads of its own.
struct Pools {
  Pools() { qt.setMaxThreadCount(workers); }

  ThreadPool ours{ThreadPoolOptions::fixed(workers)};
  tbb::global_control tbb_limit{tbb::global_control::max_allowed_parallelism, workers + 1};
  tbb::task_arena tbb{workers, 0};
  QThreadPool qt;
};

/// Returns whether `share`, given its number of tasks, succeeded on every submitter.
template <class Share>
bool on_submitters(int submitters, const Share& share) {
  std::atomic<int> successes{0};
  {
    std::vector<std::jthread> threads;
    threads.reserve(submitters);
    for (int i = 0; i < submitters; ++i) {
      threads.emplace_back([&] { successes += share(tasks / submitters) ? 1 : 0; });
    }
  }
  return successes == submitters;
}

template <class Execute>
bool execute_all(int submitters, const Execute& execute) {
  std::latch all_ran(tasks);
  const bool submitted = on_submitters(submitters, [&](int share) {
    for (int i = 0; i < share; ++i) execute([&all_ran] { all_ran.count_down(); });
    return true;
  });
  all_ran.wait();
  return submitted;
}

template <class Submit>
bool submit_all(int submitters, const Submit& submit) {
  return on_submitters(submitters, [&](int share) {
    std::vector<decltype(submit(0))> futures;
    bool right = true;
    for (int done = 0; done < share; done += batch) {
      for (int i = 0; i < batch; ++i) futures.push_back(submit(i));
      for (int i = 0; i < batch; ++i) right &= futures[i].get() == i;
      futures.clear();
    }
    return right;
  });
}

/// The peers' pools have no futures of their own, so they get the standard library's.
template <class Execute>
auto with_std_future(Execute execute) {
  return [execute](int value) {
    auto promise = std::make_shared<std::promise<int>>();
    std::future<int> future = promise->get_future();
    execute([promise = std::move(promise), value] { promise->set_value(value); });
    return future;
  };
}

/// The cost of a task with no result.
void execute_on_thread_pool(benchmark::State& state) {
  const auto submitters = static_cast<int>(state.range(0));
  Pools pools;
  const auto entrant = [=](const char* name, auto execute) {
    return Entrant{name, [=] { return execute_all(submitters, execute); }};
  };
  race(state, tasks,
       {entrant("poolscope", [&](auto task) { pools.ours.execute(task); }),
        entrant("tbb", [&](auto task) { pools.tbb.enqueue(task); }),
        entrant("qt", [&](auto task) { pools.qt.start(task); })});
}

/// The cost of a task whose result is collected.
void submit_on_thread_pool(benchmark::State& state) {
  const auto submitters = static_cast<int>(state.range(0));
  Pools pools;
  const auto entrant = [=](const char* name, auto submit) {
    return Entrant{name, [=] { return submit_all(submitters, submit); }};
  };
  race(state, tasks,
       {entrant("poolscope", [&](int value) { return pools.ours.submit([=] { return value; }); }),
        entrant("tbb", with_std_future([&](auto task) { pools.tbb.enqueue(std::move(task)); })),
        entrant("qt", with_std_future([&](auto task) { pools.qt.start(std::move(task)); }))});
}

void by_submitters(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("submitters")->Arg(1)->Arg(4)->Iterations(9)->UseManualTime();
}
BENCHMARK(execute_on_thread_pool)->Apply(by_submitters);
BENCHMARK(submit_on_thread_pool)->Apply(by_submitters);

}  // namespace
}  // namespace poolscope::bench
