#include "poolscope/scheduler/pool/dispatcher.hpp"

#include <algorithm>
#include <stdexcept>

// Settings, counters and shutting down.
namespace poolscope::detail {
namespace {

void require(bool holds, const std::string& reason) {
  if (!holds) throw std::invalid_argument(reason);
}

ThreadPoolOptions checked(ThreadPoolOptions options, const ThreadPoolHooks& hooks) {
  const int max = options.max.value_or(options.core);
  options.max = max;
  require(options.core >= 0, "core must not be negative, but is " + std::to_string(options.core));
  require(max >= 1, "max must be at least 1, not " + std::to_string(max));
  require(options.core <= max, "core (" + std::to_string(options.core) + ") must not exceed max (" +
                                   std::to_string(max) + ")");
  require(options.queue.value_or(0) >= 0, "the queue's capacity must not be negative");
  require(options.keep_alive >= Duration::zero(), "keep_alive must not be negative");
  require(!options.core_times_out || options.keep_alive > Duration::zero(),
          "core_times_out needs a positive keep_alive");
  require(options.on_full != RejectionPolicy::custom || hooks.rejected,
          "the custom rejection policy needs a `rejected` hook");
  return options;
}

void cancel_all(std::vector<Runnable>& tasks) {
  for (Runnable& task : tasks) task.cancel();
}

}  // namespace

Dispatcher::Dispatcher(Context& context, PoolKind kind, const ThreadPoolOptions& options,
                       ThreadPoolHooks hooks)
    : context_(context),
      runtime_(context.runtime()),
      kind_(kind),
      hooks_(std::move(hooks)),
      options_(checked(options, hooks_)),
      lifecycle_(context, kind, options.name),
      threads_(context) {
  if (hooks_.rejected) options_.on_full = RejectionPolicy::custom;
  apply(options_);
}

void Dispatcher::apply(const ThreadPoolOptions& options) {
  options_ = options;
  options_.name = lifecycle_.name();
  backlog_.set_order(options.order);
  context_.record(
      event::KeepAliveChanged{options.keep_alive, lifecycle_.id(), options.core_times_out});
  context_.record(event::LimitsChanged{lifecycle_.id(), options.core, *options.max,
                                       options.queue.value_or(event::LimitsChanged::unbounded),
                                       options.order, options.on_full});
}

ThreadPoolOptions Dispatcher::options() {
  const Lock lock(lock_);
  return options_;
}

void Dispatcher::reconfigure(const std::function<void(ThreadPoolOptions&)>& edit) {
  const Lock lock(lock_);
  ThreadPoolOptions options = options_;
  edit(options);
  const int old_core = options_.core;
  apply(checked(options, hooks_));
  for (Worker& worker : idle_) call(worker);
  const int room = options_.core - std::max(old_core, size_);
  for (auto left = std::min<std::int64_t>(room, backlog_.size()); left > 0; --left) start_worker();
}

int Dispatcher::prestart(int most) {
  const Lock lock(lock_);
  int started = 0;
  for (; started < most && size_ < options_.core && lifecycle_.is_running(); ++started) {
    start_worker();
  }
  return started;
}

std::int64_t Dispatcher::purge() {
  const auto is_cancelled = [](const QueuedTask& queued, Instant /*due*/) {
    return queued.task.future() != nullptr && queued.task.future()->state() == TaskState::cancelled;
  };
  Lock lock(lock_);
  std::vector<Runnable> purged = withdraw(is_cancelled, DropReason::cancelled);
  lock.unlock();
  cancel_all(purged);
  return std::ssize(purged);
}

PoolCounters Dispatcher::counters() {
  const Lock lock(lock_);
  const auto running = std::ranges::count_if(
      workers_, [](const Worker& worker) { return worker.thread && !worker.thread->is_parked(); });
  return {.pool_size = size_,
          .largest_pool_size = largest_size_,
          .active_threads = active_,
          .running_threads = static_cast<int>(running),
          .queued_tasks = backlog_.size(),
          .completed_tasks = completed_,
          .rejected_tasks = rejected_};
}

std::vector<Runnable> Dispatcher::withdraw(const Backlog::Filter& filter, DropReason reason) {
  std::vector<Runnable> tasks;
  for (QueuedTask& queued : backlog_.remove_if(filter)) {
    context_.record(event::Dropped{.task = queued.id, .pool = lifecycle_.id(), .reason = reason});
    tasks.push_back(std::move(queued.task));
  }
  if (!tasks.empty()) call_first_idle();
  return tasks;
}

void Dispatcher::shutdown(const Backlog::Filter& unwanted) {
  Lock lock(lock_);
  if (!lifecycle_.is_running()) return;
  lifecycle_.advance(PoolPhase::shutting_down);
  if (unwanted) {
    std::vector<Runnable> tasks = withdraw(unwanted, DropReason::cancelled);
    lock.unlock();
    cancel_all(tasks);
    lock.lock();
  }
  for (Worker& worker : idle_) call(worker);
  terminate_if_done(lock);
}

std::vector<Runnable> Dispatcher::stop() {
  Lock lock(lock_);
  lifecycle_.advance(PoolPhase::stopping);
  std::vector<Runnable> tasks =
      withdraw([](const QueuedTask&, Instant) { return true; }, DropReason::withdrawn);
  for (Worker& worker : workers_) {
    worker.called.store(true);
    if (worker.thread) worker.thread->interrupt();
  }
  terminate_if_done(lock);
  return tasks;
}

void Dispatcher::terminate_if_done(Lock& lock) {
  if (!lifecycle_.is_running() && size_ == 0 && !std::exchange(terminating_, true)) {
    lock.unlock();
    try {
      if (hooks_.terminated) hooks_.terminated();
    } catch (...) {
      context_.report_uncaught(std::current_exception());
    }
    lock.lock();
    lifecycle_.advance(PoolPhase::terminated);
  }
  lock.unlock();
}

void Dispatcher::join() {
  lifecycle_.await_termination();
  threads_.join_all();
  // Whoever ended the pool may not be one of its threads, and may not have let go yet.
  const Lock lock(lock_);
}

}  // namespace poolscope::detail
