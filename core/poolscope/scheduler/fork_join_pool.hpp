#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "poolscope/scheduler/executor.hpp"
#include "poolscope/scheduler/fork_join/joinable_task.hpp"
#include "poolscope/scheduler/fork_join_options.hpp"

namespace poolscope {

class ForkJoinPool;
namespace detail {
Crew& crew_of(ForkJoinPool& pool);
}

/// A work-stealing pool. Its workers start on demand and park when there is nothing to do. A task
/// that one of them executes or submits goes to that worker's own deque, as a fork does.
class ForkJoinPool final : public Executor {
 public:
  /// Throws `std::invalid_argument`.
  explicit ForkJoinPool(const ForkJoinOptions& options = {});
  explicit ForkJoinPool(int parallelism) : ForkJoinPool({.parallelism = parallelism}) {}
  /// Waits for every accepted task, so none of them may destroy the pool.
  ~ForkJoinPool() override;

  /// The calling thread's context's common pool.
  static ForkJoinPool& common() { return Context::current().common_pool(); }
  /// Whether the calling thread has a deque in this pool.
  [[nodiscard]] bool is_current() const;

  /// Runs the function in the pool and returns its result or throws its exception. Like a join, it
  /// is never interrupted. Throws `Rejected`, and `Cancelled` after `shutdown_now`.
  template <class Function>
  detail::ResultOf<Function&> invoke(Function&& function, const TaskOptions& options = {}) {
    if (is_current()) return function();
    detail::StackTask<Function&> task(function);
    run_and_wait(task, options);
    return static_cast<detail::ResultOf<Function&>>(task.collect());
  }

  /// More workers start at once if there is work for them. Surplus ones leave their forks to the
  /// others from their next join on, and end when their task does.
  void set_parallelism(int parallelism);
  void set_rules(const StealingRules& rules);
  [[nodiscard]] int parallelism() const;
  [[nodiscard]] StealingRules rules() const;
  /// Exact whenever no task is changing hands.
  [[nodiscard]] ForkJoinCounters counters() const;

  void shutdown() override;
  /// Cancels the queued tasks, forks included, so it returns none.
  std::vector<Runnable> shutdown_now() override;
  bool await_termination(Duration timeout) override;
  [[nodiscard]] PoolPhase phase() const override;
  [[nodiscard]] PoolId trace_id() const override;

 private:
  friend Context;
  friend detail::Crew& detail::crew_of(ForkJoinPool& pool);

  ForkJoinPool(Context& context, const ForkJoinOptions& options, bool is_common);

  void accept(Runnable&& task, const TaskOptions& options) override;
  void run_and_wait(detail::JoinableTask& task, const TaskOptions& options);
  void close();

  std::unique_ptr<detail::Crew> crew_;
};

}  // namespace poolscope
