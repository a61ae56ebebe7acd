#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>

#include "poolscope/runtime/spin.hpp"
#include "poolscope/scheduler/context.hpp"
#include "poolscope/scheduler/task.hpp"

namespace poolscope::detail {

/// A fork/join pool's tasks from outside, first in, first out. Any thread may call any method.
/// Events are recorded under the lock, so that the trace has the queue's own order.
class alignas(platform::cache_line) SubmissionQueue {
 public:
  SubmissionQueue(Context& context, PoolId pool) : context_(context), pool_(pool) {}

  /// Returns false if the queue is closed.
  [[nodiscard]] bool push(Task& task, const Label& label);
  Task* pop();
  /// For the task's joiner, which then runs it. Returns whether it was still there.
  bool reclaim(const Task& task);
  /// Takes out a task that will not run. Returns whether it was still there.
  bool withdraw(const Task& task);
  /// Takes out every task; none of them will run.
  std::deque<Task*> withdraw_all();
  void close();

  [[nodiscard]] std::int64_t size() const { return size_.load(); }

 private:
  bool erase(const Task& task);

  Context& context_;
  PoolId pool_;
  SpinLock lock_;
  bool closed_ = false;
  std::atomic<std::int64_t> size_{0};
  std::deque<Task*> tasks_;
  QueueTurns turns_;
};

}  // namespace poolscope::detail
