#include "poolscope/scheduler/worker_pool.hpp"

#include "poolscope/scheduler/pool/dispatcher.hpp"

namespace poolscope {

WorkerPool::WorkerPool(Context& context, PoolKind kind, const ThreadPoolOptions& options,
                       ThreadPoolHooks hooks)
    : dispatcher_(std::make_shared<detail::Dispatcher>(context, kind, options, std::move(hooks))) {}

WorkerPool::~WorkerPool() { close(); }

void WorkerPool::close() {
  dispatcher_->shutdown();
  dispatcher_->join();
}

void WorkerPool::accept(Runnable&& task, const TaskOptions& options) {
  dispatcher_->admit(std::move(task), options);
}

PoolCounters WorkerPool::counters() const { return dispatcher_->counters(); }

bool WorkerPool::is_quiescent() const {
  const PoolCounters now = counters();
  return now.active_threads == 0 && now.queued_tasks == 0;
}

std::int64_t WorkerPool::purge() { return dispatcher_->purge(); }

void WorkerPool::shutdown() { dispatcher_->shutdown(); }

std::vector<Runnable> WorkerPool::shutdown_now() { return dispatcher_->stop(); }

bool WorkerPool::await_termination(Duration timeout) {
  return dispatcher_->lifecycle().await_termination(timeout);
}

PoolPhase WorkerPool::phase() const { return dispatcher_->lifecycle().phase(); }

PoolId WorkerPool::trace_id() const { return dispatcher_->lifecycle().id(); }

}  // namespace poolscope
