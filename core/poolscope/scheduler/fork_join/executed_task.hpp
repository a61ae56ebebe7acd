#pragma once

#include <utility>

#include "poolscope/scheduler/runnable.hpp"

namespace poolscope::detail {

/// A task from `execute`, which nobody waits for. Once finished it can be given another function.
class ExecutedTask : public Task {
 public:
  ExecutedTask() noexcept = default;

  TaskEnding run() noexcept final {
    try {
      function();
      return TaskEnding::returned;
    } catch (...) {
      Context::current().report_uncaught(std::current_exception());
      return TaskEnding::threw;
    }
  }
  void cancel() noexcept final {}
  void finish() noexcept override { function = Runnable(); }

  Runnable function;
};

/// One that waits in a deque, and frees itself.
class HeapExecutedTask final : public ExecutedTask {
 public:
  explicit HeapExecutedTask(Runnable&& runnable) { function = std::move(runnable); }
  void finish() noexcept override { delete this; }
};

}  // namespace poolscope::detail
