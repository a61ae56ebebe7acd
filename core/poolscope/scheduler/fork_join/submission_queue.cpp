#include "poolscope/scheduler/fork_join/submission_queue.hpp"

namespace poolscope::detail {

bool SubmissionQueue::push(Task& task, const Label& label) {
  context_.runtime().take_turn(turns_);
  const std::scoped_lock lock(lock_);
  if (closed_) return false;
  task.id = context_.new_task();
  tasks_.push_back(&task);
  context_.record(event::Submitted{task.id, label, pool_});
  size_.store(std::ssize(tasks_));  // pairs with a sleeper's announcement in `Crew::rest`
  return true;
}

Task* SubmissionQueue::pop() {
  if (size() == 0) return nullptr;
  context_.runtime().take_turn(turns_);
  const std::scoped_lock lock(lock_);
  if (tasks_.empty()) return nullptr;
  Task* const task = tasks_.front();
  tasks_.pop_front();
  size_.store(std::ssize(tasks_), std::memory_order_release);
  context_.record(event::Dequeued{task->id, pool_});
  return task;
}

bool SubmissionQueue::reclaim(const Task& task) {
  const std::scoped_lock lock(lock_);
  if (!erase(task)) return false;
  context_.record(event::Dequeued{.task = task.id, .pool = pool_, .by_its_joiner = true});
  return true;
}

bool SubmissionQueue::withdraw(const Task& task) {
  const std::scoped_lock lock(lock_);
  if (!erase(task)) return false;
  context_.record(event::Dropped{task.id, pool_});
  return true;
}

std::deque<Task*> SubmissionQueue::withdraw_all() {
  const std::scoped_lock lock(lock_);
  for (const Task* task : tasks_) context_.record(event::Dropped{task->id, pool_});
  size_.store(0);
  return std::exchange(tasks_, {});
}

void SubmissionQueue::close() {
  const std::scoped_lock lock(lock_);
  closed_ = true;
}

bool SubmissionQueue::erase(const Task& task) {
  // Joins come in the order of the forks or its reverse, so look at the ends. Further in, the
  // workers will get there, and searching for each of many tasks would take quadratic time.
  constexpr std::ptrdiff_t reach = 64;
  for (std::ptrdiff_t i = 0; i < std::min(reach, std::ssize(tasks_)); ++i) {
    for (const auto& place : {tasks_.end() - 1 - i, tasks_.begin() + i}) {
      if (*place != &task) continue;
      tasks_.erase(place);
      size_.store(std::ssize(tasks_));
      return true;
    }
  }
  return false;
}

}  // namespace poolscope::detail
