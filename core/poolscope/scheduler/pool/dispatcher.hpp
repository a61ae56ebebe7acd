#pragma once

#include <atomic>
#include <boost/intrusive/list.hpp>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "poolscope/scheduler/executor.hpp"
#include "poolscope/scheduler/pool/backlog.hpp"
#include "poolscope/scheduler/pool/lifecycle.hpp"
#include "poolscope/scheduler/pool/pool_lock.hpp"
#include "poolscope/scheduler/thread_group.hpp"
#include "poolscope/scheduler/thread_pool_options.hpp"

namespace poolscope::detail {

/// Workers around one shared queue: all of a thread pool, of a thread per task, of a scheduled pool
/// and of a timer. Any thread may call any public method.
///
/// One lock guards everything, and events are recorded under it, so admission, shutdown and the
/// counters are exact and the trace has the pool's own order. No user code runs under it, not even
/// a task's destructor.
///
/// No wake-up is lost. A worker joins `idle_` in the same hold of the lock in which it finds
/// nothing to take, each queued task takes one worker off that list, and a worker that leaves calls
/// the next. In a timed pool only the first idle worker watches the clock, and it is called
/// whenever the next due time moves closer or the watcher changes. A queue that is not empty always
/// has a worker.
class Dispatcher {
 public:
  /// Throws `std::invalid_argument`.
  Dispatcher(Context& context, PoolKind kind, const ThreadPoolOptions& options,
             ThreadPoolHooks hooks);

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] PoolKind kind() const { return kind_; }
  [[nodiscard]] Lifecycle& lifecycle() { return lifecycle_; }

  /// For a pool that is not timed. Throws `ThreadStartError`, and whatever its policy throws.
  void admit(Runnable&& task, const TaskOptions& options);
  /// For a timed pool. `place` is set and read under the lock only. Throws `Rejected` or
  /// `ThreadStartError`.
  void schedule(QueuedTask&& queued, const Label& label, Instant due, Place& place);
  /// Queues a periodic task's next run, or else returns false and leaves the task to the caller.
  bool schedule_again(FutureState& task, const Label& label, Instant due, Place& place);
  /// Takes a cancelled task out of a timed pool's queue, if it is still there.
  void unschedule(const Place& place);

  [[nodiscard]] ThreadPoolOptions options();
  /// Applies the edit in one step, or not at all if it throws `std::invalid_argument`.
  void reconfigure(const std::function<void(ThreadPoolOptions&)>& edit);
  /// Starts up to that many of the missing core workers, and returns how many.
  int prestart(int most);
  /// Takes the cancelled tasks out of the queue, and returns how many.
  std::int64_t purge();
  [[nodiscard]] PoolCounters counters();

  /// Cancels the queued tasks that the filter picks, if there is one.
  void shutdown(const Backlog::Filter& unwanted = nullptr);
  std::vector<Runnable> stop();
  /// After a shutdown, waits until every thread has ended.
  void join();

 private:
  using Lock = std::unique_lock<PoolLock>;

  /// A place for a thread. It outlives the threads that fill it.
  struct alignas(platform::cache_line) Worker : boost::intrusive::list_base_hook<> {
    int index = 0;
    bool beyond_core = false;
    std::shared_ptr<Thread> thread;
    /// The task that was handed straight to it.
    QueuedTask parcel;
    /// Tells it, while it waits without the lock, to take the lock and look again.
    std::atomic<bool> called{false};
  };

  // dispatcher_admission.cpp
  void take_turn();
  bool try_accept(Runnable& task, const TaskOptions& options);
  void enqueue(Runnable& task, const TaskOptions& options);
  void hand_over(Worker& worker, Runnable& task, const TaskOptions& options);
  Worker& start_worker_for(const Label& label, bool beyond_core);
  void reject(Lock& lock, Runnable& task, const TaskOptions& options);
  void record_rejection(const Label& label, RejectionPolicy policy, RejectionCause cause);
  void enqueue_timed(QueuedTask&& queued, const Label& label, Instant due, Place& place);

  // dispatcher_workers.cpp
  Worker& start_worker(bool beyond_core = false);
  void start_thread(Worker& worker);
  void serve(Worker& worker);
  bool take_task(Worker& worker, Lock& lock, QueuedTask& next);
  bool await_task(Worker& worker, Lock& lock);
  [[nodiscard]] bool has_ready_task() const;
  void rest(Worker& worker, Lock& lock, Instant retire_at);
  bool run(QueuedTask& next) noexcept;
  bool try_replace(Worker& worker);
  void leave(Worker& worker, Lock& lock);
  void unlist(Worker& worker);
  void call(Worker& worker);
  void call_first_idle();

  // dispatcher.cpp
  void apply(const ThreadPoolOptions& options);
  std::vector<Runnable> withdraw(const Backlog::Filter& filter, DropReason reason);
  /// Releases the lock.
  void terminate_if_done(Lock& lock);

  Context& context_;
  Runtime& runtime_;
  const PoolKind kind_;
  const ThreadPoolHooks hooks_;
  /// With `max` filled in.
  ThreadPoolOptions options_;
  Lifecycle lifecycle_;

  // What every task writes is together.
  alignas(platform::cache_line) PoolLock lock_;
  int size_ = 0;
  int active_ = 0;
  std::int64_t completed_ = 0;
  Backlog backlog_;
  /// Longest idle first.
  boost::intrusive::list<Worker> idle_;

  std::deque<Worker> workers_;
  std::set<int> vacancies_;
  int largest_size_ = 0;
  std::int64_t threads_started_ = 0;
  std::int64_t rejected_ = 0;
  bool terminating_ = false;
  QueueTurns turns_;
  ThreadGroup threads_;
};

}  // namespace poolscope::detail
