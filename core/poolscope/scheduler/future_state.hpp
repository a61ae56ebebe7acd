#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <utility>

#include "poolscope/scheduler/completion.hpp"
#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/outcome.hpp"
#include "poolscope/scheduler/task.hpp"

namespace poolscope {

enum class TaskState : std::uint8_t { queued, running, succeeded, failed, cancelled };

/// Whether cancelling a running task also interrupts its thread.
enum class Interrupt : bool { no, yes };

namespace detail {

/// A submitted task and its result, shared by the executor and the futures. It starts with one
/// reference, the executor's, which `finish` gives up.
class FutureState : public Task {
 public:
  TaskEnding run() noexcept override;
  void cancel() noexcept final { cancel(Interrupt::no); }
  void finish() noexcept override;
  /// Instead of `run` and `finish`, for a task that is thrown away. Its future stays pending.
  void discard() noexcept;

  /// Returns false if the task already has an outcome.
  bool cancel(Interrupt interrupt) noexcept;
  [[nodiscard]] TaskState state() const noexcept;
  /// What the task threw, once it has run.
  [[nodiscard]] virtual std::exception_ptr error() const noexcept = 0;
  /// Returns whether the task is done. Throws `Interrupted` or `Aborted`.
  bool wait_until(Instant deadline);

  void retain() noexcept { references_.fetch_add(1, std::memory_order_relaxed); }
  void retain_unshared() noexcept { references_.store(2, std::memory_order_relaxed); }
  void release() noexcept {
    // The last holder has nobody to race with. Both orders pair with the others' decrements.
    if (references_.load(std::memory_order_acquire) == 1 ||
        references_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      delete this;
    }
  }

  /// Set by a fork/join pool before `submit` returns.
  Placement placement;
  /// See `TaskOptions`.
  bool escalates = false;

 protected:
  FutureState() noexcept { id = TaskId::none; }
  virtual ~FutureState() = default;

  /// Calls the function, keeps its outcome, and says whether it returned.
  virtual bool invoke() noexcept = 0;
  /// Lets go of what the function captured.
  virtual void drop_function() noexcept = 0;
  /// Asked when the function has returned. If so, the task counts as queued again.
  [[nodiscard]] virtual bool repeats() const noexcept { return false; }
  /// Called by whoever cancels the task while it is queued.
  virtual void leave_queue() noexcept {}

 private:
  enum class Phase : std::uint8_t { queued, running, succeeded, failed, interrupting, cancelled };

  std::atomic<Phase> phase_{Phase::queued};
  std::atomic<int> references_{1};
  Thread* runner_ = nullptr;
  Completion done_;
};

template <class T>
class ResultState : public FutureState {
 public:
  /// Once the task is done. Throws `Cancelled`, or what the task threw.
  Storable<T>& result() {
    if (state() == TaskState::cancelled) throw Cancelled();
    return outcome_.value();
  }
  [[nodiscard]] std::exception_ptr error() const noexcept final { return outcome_.error(); }

 protected:
  Outcome<T> outcome_;
};

template <class Function>
class FunctionState : public ResultState<ResultOf<Function&>> {
 public:
  explicit FunctionState(Function function) : function_(std::move(function)) {}

 private:
  bool invoke() noexcept override { return this->outcome_.capture(*function_); }
  void drop_function() noexcept override { function_.reset(); }

  std::optional<Function> function_;
};

}  // namespace detail
}  // namespace poolscope
