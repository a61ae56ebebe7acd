#pragma once

#include <type_traits>
#include <utility>
#include <vector>

#include "poolscope/scheduler/future.hpp"
#include "poolscope/scheduler/runnable.hpp"

namespace poolscope {

struct TaskOptions {
  Label label{};
  /// In a queue ordered by priority, a lower number goes first. Other queues ignore it.
  int priority = 0;
  /// A submitted task's exception also does what an executed one's would, in a thread pool or a
  /// sequential executor: it ends the worker, or comes out of the call that ran the task.
  bool escalates = false;
};

/// What every kind of pool offers. Any thread may call any method. An executor's destructor shuts
/// it down and waits for the work that it has accepted.
class Executor {
 public:
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// Runs a task that nobody will wait for; its exception goes to the context's `on_uncaught`.
  /// Throws `Rejected`.
  void execute(Runnable task, const TaskOptions& options = {}) { accept(std::move(task), options); }

  /// Runs a task and gives its future. Throws `Rejected`.
  template <class Function>
  auto submit(Function&& function, const TaskOptions& options = {}) {
    using Plain = std::decay_t<Function>;
    auto& state = *new detail::FunctionState<Plain>(std::forward<Function>(function));
    state.escalates = options.escalates;
    Future<detail::ResultOf<Plain&>> future(state, detail::FirstFuture{});
    accept(Runnable(static_cast<detail::FutureState&>(state)), options);
    return future;
  }

  /// Refuses new tasks and lets accepted ones finish. It does not wait.
  virtual void shutdown() = 0;
  /// Also interrupts running tasks and starts no queued ones. Returns those that it neither ran nor
  /// cancelled.
  virtual std::vector<Runnable> shutdown_now() = 0;
  /// Returns whether it terminated in time. Throws `Interrupted` or `Aborted`.
  virtual bool await_termination(Duration timeout) = 0;

  [[nodiscard]] virtual PoolPhase phase() const = 0;
  [[nodiscard]] bool is_shutdown() const { return phase() != PoolPhase::running; }
  [[nodiscard]] bool is_terminated() const { return phase() == PoolPhase::terminated; }

  /// What a trace calls it; `PoolId::none` if nothing is recorded.
  [[nodiscard]] virtual PoolId trace_id() const { return PoolId::none; }

 protected:
  Executor() = default;

  virtual void accept(Runnable&& task, const TaskOptions& options) = 0;
};

}  // namespace poolscope
