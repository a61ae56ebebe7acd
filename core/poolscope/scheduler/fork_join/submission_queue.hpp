#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "poolscope/runtime/spin.hpp"
#include "poolscope/scheduler/context.hpp"
#include "poolscope/scheduler/fork_join/executed_task.hpp"

namespace poolscope::detail {

/// A fork/join pool's tasks from outside, first in, first out: a growable ring with a lock for each
/// end, so that submitters and workers do not wait for each other. Any thread may call any method.
/// Events are recorded under the locks, so that the trace has the queue's own order.
class SubmissionQueue {
 public:
  /// A task, or else a bare function, which saves an allocation.
  struct Entry {
    Task* task = nullptr;
    /// Unique in this queue even if nothing is recorded.
    TaskId id = TaskId::none;
    Runnable function;
  };

  SubmissionQueue(Context& context, PoolId pool) : context_(context), pool_(pool) {}

  /// Queues `task`, or `function` if that is null, and returns the entry's id; if the queue is
  /// closed it takes neither and returns none. It calls `on_queued` under the lock that `size` and
  /// `close` take: whoever misses the entry there did so before `on_queued`.
  template <class OnQueued>
  [[nodiscard]] TaskId push(Task* task, Runnable&& function, const Label& label,
                            const OnQueued& on_queued) {
    take_turn();
    const std::scoped_lock lock(back_lock_);
    if (closed_) return TaskId::none;
    const std::int64_t back = back_.load(std::memory_order_relaxed);
    if (back == room_until_) find_room();
    const TaskId id = context_.recorder() ? context_.new_task() : TaskId(++last_id_);
    Entry& entry = at(back);
    entry.task = task;
    entry.id = id;
    if (task != nullptr) {
      task->id = id;
    } else {
      entry.function = std::move(function);
    }
    context_.record(event::Submitted{id, label, pool_});
    back_.store(back + 1, std::memory_order_release);
    on_queued();
    return id;
  }

  /// The oldest task, or null if there is none or another worker is taking one. A bare function
  /// comes out in `holder`.
  Task* pop(ExecutedTask& holder);
  /// For the task's joiner, which then runs it. Returns whether it was still there.
  bool reclaim(const Task& task);
  /// Takes out an entry that will not run, if it is still there.
  std::optional<Entry> withdraw(TaskId id);
  /// Takes out every entry; none of them will run.
  std::vector<Entry> withdraw_all();
  void close();

  [[nodiscard]] std::int64_t size();

 private:
  void take_turn() {
    if (context_.runtime().is_virtual()) context_.runtime().take_turn(turns_);
  }
  Entry& at(std::int64_t position) { return ring_[position & (ring_.size() - 1)]; }
  /// Under the back lock.
  void find_room();
  /// Under both locks.
  std::optional<Entry> extract(TaskId id);

  Context& context_;
  PoolId pool_;
  QueueTurns turns_;
  /// Entries are in [front, back), modulo a power of two. It is replaced under both locks.
  std::vector<Entry> ring_;

  // Each end remembers how far it may go, and so seldom reads the other's cache line.
  alignas(platform::cache_line) SpinLock back_lock_;
  bool closed_ = false;
  std::int64_t room_until_ = 0;
  std::uint64_t last_id_ = 0;
  alignas(platform::cache_line) std::atomic<std::int64_t> back_{0};

  /// Taken after the back lock.
  alignas(platform::cache_line) SpinLock front_lock_;
  std::atomic<std::int64_t> front_{0};
  std::atomic<std::int64_t> filled_until_{0};
};

}  // namespace poolscope::detail
