#pragma once

#include <boost/circular_buffer.hpp>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "poolscope/scheduler/pool/place.hpp"
#include "poolscope/scheduler/runnable.hpp"

namespace poolscope::detail {

struct QueuedTask {
  Runnable task;
  TaskId id = TaskId::none;
  int priority = 0;
  bool periodic = false;
};

/// A pool's waiting tasks. It is not synchronised, and never destroys a task: that runs the user's
/// code, which the pool's lock must not be held for.
class Backlog {
 public:
  using Filter = std::function<bool(const QueuedTask& queued, Instant due)>;

  [[nodiscard]] std::int64_t size() const { return std::ssize(ring_) + std::ssize(ranked_); }
  [[nodiscard]] bool empty() const { return ring_.empty() && ranked_.empty(); }

  void push(QueuedTask&& queued) {
    if (order_ == QueueOrder::priority) {
      rank(std::move(queued), Instant{});
      return;
    }
    if (ring_.full()) grow();
    ring_.push_back(std::move(queued));
  }
  /// For a backlog in order of due time, which is filled in no other way.
  Place rank(QueuedTask&& queued, Instant due);
  /// Of the next task in such a backlog, which must have one.
  [[nodiscard]] const Place& next_place() const { return ranked_.begin()->first; }

  /// Moves out the next task; there must be one.
  void pop(QueuedTask& next) {
    if (ring_.empty()) {
      next = std::move(ranked_.extract(ranked_.begin()).mapped());
    } else if (order_ == QueueOrder::fifo) {
      next = std::move(ring_.front());
      ring_.pop_front();
    } else {
      next = std::move(ring_.back());
      ring_.pop_back();
    }
  }
  std::optional<QueuedTask> remove(const Place& place);
  /// Returns them in the order in which they would have been taken.
  std::vector<QueuedTask> remove_if(const Filter& filter);

  /// Also for the tasks that are already here.
  void set_order(QueueOrder order);
  /// Gives back the memory of a great burst that has passed.
  void trim();

 private:
  void grow();

  /// Oldest first. Only one of the two containers is in use at a time.
  boost::circular_buffer<QueuedTask> ring_;
  QueueOrder order_ = QueueOrder::fifo;
  std::map<Place, QueuedTask> ranked_;
  std::uint64_t arrivals_ = 0;
};

}  // namespace poolscope::detail
