#pragma once

#include <cstdint>

#include "poolscope/runtime/vocabulary.hpp"

namespace poolscope::detail {

class Crew;

/// What a deque holds. A worker calls `run` or `cancel` once, and then `finish`.
class Task {
 public:
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;

  /// Does the work and keeps its outcome.
  virtual TaskEnding run() noexcept = 0;
  virtual void cancel() noexcept = 0;
  /// Publishes the outcome. The task may be gone before this returns.
  virtual void finish() noexcept = 0;

  /// Set when the task is queued, except by a fork that nothing records, which saves that store.
  TaskId id;

 protected:
  Task() noexcept {}  // NOLINT(modernize-use-equals-default): must not zero `id`
  ~Task() = default;
};

/// Where a fork/join pool queued a task, so that a joiner can take it back without a search.
struct Placement {
  static constexpr std::int64_t unknown = -1;
  static constexpr std::int64_t submitted = -2;

  /// Null if no fork/join pool has the task.
  Crew* crew = nullptr;
  /// In the forker's deque.
  std::int64_t position = unknown;
};

}  // namespace poolscope::detail
