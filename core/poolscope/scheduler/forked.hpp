#pragma once

#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/fork_join/slow_paths.hpp"
#include "poolscope/scheduler/fork_join/task_deque.hpp"

namespace poolscope {

/// A forked task, to be joined once, in any order among its siblings: Java's RecursiveTask or
/// RecursiveAction. Destroying it joins it and drops the outcome, so the task may safely refer to
/// its forker's variables. It may outlive its pool, but not its context.
template <class T>
class [[nodiscard]] Forked {
 public:
  Forked() = default;
  explicit Forked(std::unique_ptr<detail::HeapTask<T>> task) noexcept : task_(std::move(task)) {}
  Forked(Forked&&) noexcept = default;
  Forked& operator=(Forked&& other) noexcept {
    Forked(std::move(other)).task_.swap(task_);
    return *this;
  }
  ~Forked() {
    if (!task_) return;
    detail::join_slowly(*task_, task_->placement);
    task_->discard();
  }

  /// Returns the task's result or throws its exception. A worker runs the task itself if nobody has
  /// taken it, and otherwise helps whoever did. It is never interrupted.
  T join() {
    if (!task_) throw std::logic_error("this task has already been joined or detached");
    const std::unique_ptr<detail::HeapTask<T>> task = std::move(task_);
    detail::TaskDeque* const deque = detail::locals.fast_deque;
    if (deque != nullptr && deque->try_pop(task.get())) return static_cast<T>(task->call());
    detail::join_slowly(*task, task->placement);
    return static_cast<T>(task->collect());
  }

  /// Lets the task run with nobody waiting. Its exception goes to the context's `on_uncaught`.
  void detach() noexcept {
    if (task_) task_.release()->detach();
  }

  [[nodiscard]] bool is_joinable() const noexcept { return task_ != nullptr; }
  [[nodiscard]] bool is_done() const noexcept { return !task_ || task_->done.is_done(); }

 private:
  std::unique_ptr<detail::HeapTask<T>> task_;
};

/// Queues a task in the calling worker's deque, or from any other thread in the common pool.
template <class Function>
auto fork(Function&& function, const Label& label = {}) {
  using Plain = std::decay_t<Function>;
  auto task = std::make_unique<detail::HeapFunctionTask<Plain>>(std::forward<Function>(function));
  if (detail::TaskDeque* const deque = detail::locals.fast_deque) {
    task->id = TaskId::none;
    task->placement = deque->next_placement();
    if (!deque->push(task.get())) detail::settle_fork();
  } else {
    task->placement = detail::fork_slowly(*task, label);
  }
  return Forked<detail::ResultOf<Plain&>>(std::move(task));
}

}  // namespace poolscope
