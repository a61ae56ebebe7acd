#pragma once

#include <memory>
#include <vector>

#include "poolscope/scheduler/executor.hpp"
#include "poolscope/scheduler/thread_pool_options.hpp"

namespace poolscope {
namespace detail {
class Dispatcher;
}

/// What the pools whose workers share one queue have in common. None of a pool's own tasks may
/// destroy it.
class WorkerPool : public Executor {
 public:
  ~WorkerPool() override;

  [[nodiscard]] PoolCounters counters() const;
  /// Whether no task is queued, running or on its way to a worker.
  [[nodiscard]] bool is_quiescent() const;
  /// Frees the queue's places that cancelled tasks still hold, and returns how many.
  std::int64_t purge();

  void shutdown() override;
  /// Returns the queued tasks in their order, with their futures still pending.
  std::vector<Runnable> shutdown_now() override;
  bool await_termination(Duration timeout) override;
  [[nodiscard]] PoolPhase phase() const override;
  [[nodiscard]] PoolId trace_id() const override;

 protected:
  WorkerPool(Context& context, PoolKind kind, const ThreadPoolOptions& options,
             ThreadPoolHooks hooks = {});

  /// Shuts down and waits. The most derived destructor calls it, since tasks may use the pool until
  /// they end; this class's own call is for a constructor that throws.
  void close();
  void accept(Runnable&& task, const TaskOptions& options) override;
  [[nodiscard]] const std::shared_ptr<detail::Dispatcher>& dispatcher() const {
    return dispatcher_;
  }

 private:
  /// Shared, since a scheduled task may be cancelled while its pool is being destroyed.
  std::shared_ptr<detail::Dispatcher> dispatcher_;
};

}  // namespace poolscope
