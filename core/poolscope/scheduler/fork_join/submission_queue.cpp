#include "poolscope/scheduler/fork_join/submission_queue.hpp"

#include <algorithm>
#include <thread>

namespace poolscope::detail {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;
constexpr auto acquire = std::memory_order_acquire;
constexpr auto release = std::memory_order_release;

}  // namespace

void SubmissionQueue::find_room() {
  const std::int64_t back = back_.load(relaxed);
  // Pairs with `pop`, which has then finished with every earlier entry.
  if (back - front_.load(acquire) >= std::ssize(ring_) / 2) {
    std::vector<Entry> larger(std::max<std::size_t>(16, 2 * ring_.size()));
    const std::scoped_lock lock(front_lock_);
    for (std::int64_t position = front_.load(relaxed); position < back; ++position) {
      larger[position & (larger.size() - 1)] = std::move(at(position));
    }
    ring_.swap(larger);
  }
  room_until_ = front_.load(acquire) + std::ssize(ring_);
}

Task* SubmissionQueue::pop(ExecutedTask& holder) {
  const std::int64_t hint = front_.load(relaxed);
  if (hint >= filled_until_.load(relaxed) && hint >= back_.load(relaxed)) return nullptr;
  take_turn();
  const std::unique_lock lock(front_lock_, std::try_to_lock);
  if (!lock) {
    // Tasks this short go faster through one worker than through two that fight for the lock.
    std::this_thread::yield();
    return nullptr;
  }
  const std::int64_t front = front_.load(relaxed);
  if (front >= filled_until_.load(relaxed)) filled_until_.store(back_.load(acquire), relaxed);
  if (front >= filled_until_.load(relaxed)) return nullptr;
  Entry& entry = at(front);
  Task* task = entry.task;
  if (task == nullptr) {
    holder.function = std::move(entry.function);
    holder.id = entry.id;
    task = &holder;
  }
  context_.record(event::Dequeued{entry.id, pool_});
  front_.store(front + 1, release);
  return task;
}

bool SubmissionQueue::reclaim(const Task& task) {
  const std::scoped_lock back_lock(back_lock_);
  const std::scoped_lock front_lock(front_lock_);
  if (!extract(task.id)) return false;
  context_.record(event::Dequeued{.task = task.id, .pool = pool_, .by_its_joiner = true});
  return true;
}

std::optional<SubmissionQueue::Entry> SubmissionQueue::withdraw(TaskId id) {
  const std::scoped_lock back_lock(back_lock_);
  const std::scoped_lock front_lock(front_lock_);
  std::optional<Entry> entry = extract(id);
  if (entry) context_.record(event::Dropped{id, pool_});
  return entry;
}

std::vector<SubmissionQueue::Entry> SubmissionQueue::withdraw_all() {
  const std::scoped_lock back_lock(back_lock_);
  const std::scoped_lock front_lock(front_lock_);
  std::vector<Entry> entries;
  entries.reserve(back_.load() - front_.load());
  for (std::int64_t position = front_.load(); position < back_.load(); ++position) {
    context_.record(event::Dropped{at(position).id, pool_});
    entries.push_back(std::move(at(position)));
  }
  front_.store(back_.load());
  return entries;
}

void SubmissionQueue::close() {
  const std::scoped_lock lock(back_lock_);
  closed_ = true;
}

std::int64_t SubmissionQueue::size() {
  const std::scoped_lock lock(back_lock_);
  return back_.load(relaxed) - front_.load(acquire);
}

std::optional<SubmissionQueue::Entry> SubmissionQueue::extract(TaskId id) {
  // Joins come in the order of the forks or its reverse, so look at the ends. Further in, the
  // workers will get there, and searching for each of many tasks would take quadratic time.
  constexpr std::int64_t reach = 64;
  const std::int64_t first = front_.load(relaxed);
  const std::int64_t last = back_.load(relaxed) - 1;
  const auto take_and_close_gap = [this](std::int64_t gap, std::int64_t end) {
    Entry entry = std::move(at(gap));
    for (const int step = gap < end ? 1 : -1; gap != end; gap += step) {
      at(gap) = std::move(at(gap + step));
    }
    return entry;
  };
  for (std::int64_t i = 0; i < reach && first + i <= last - i; ++i) {
    if (at(last - i).id == id) {
      back_.store(last, relaxed);
      filled_until_.store(last, relaxed);
      return take_and_close_gap(last - i, last);
    }
    if (at(first + i).id == id) {
      front_.store(first + 1, relaxed);
      return take_and_close_gap(first + i, first);
    }
  }
  return std::nullopt;
}

}  // namespace poolscope::detail
