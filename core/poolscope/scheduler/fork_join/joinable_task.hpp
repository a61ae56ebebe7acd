#pragma once

#include <memory>
#include <utility>

#include "poolscope/scheduler/completion.hpp"
#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/outcome.hpp"
#include "poolscope/scheduler/task.hpp"

namespace poolscope::detail {

class JoinableTask : public Task {
 public:
  Completion done;

 protected:
  JoinableTask() noexcept = default;
  ~JoinableTask() = default;
};

/// A task with one joiner. Its outcome exists only if a worker ran or cancelled it, and must then
/// be collected; a task that its forker takes back and calls directly never touches that storage.
template <class T>
class ResultTask : public JoinableTask {
 public:
  void cancel() noexcept final {
    std::construct_at(&outcome_)->set_error(std::make_exception_ptr(Cancelled()));
  }

  /// Returns the result or throws the exception.
  [[gnu::noinline]] Storable<T> collect() {
    const Discard discard(this);
    return std::move(outcome_.value());
  }
  /// Returns the exception, if there is one.
  [[gnu::noinline]] std::exception_ptr discard() noexcept {
    const Discard discard(this);
    return outcome_.error();
  }

 protected:
  ResultTask() noexcept {}  // NOLINT(modernize-use-equals-default): the union stays empty
  ~ResultTask() {}          // NOLINT(modernize-use-equals-default)

  template <class Function>
  TaskEnding capture(Function& function) noexcept {
    return std::construct_at(&outcome_)->capture(function) ? TaskEnding::returned
                                                           : TaskEnding::threw;
  }

 private:
  struct DestroyOutcome {
    void operator()(ResultTask* task) const noexcept { std::destroy_at(&task->outcome_); }
  };
  using Discard = std::unique_ptr<ResultTask, DestroyOutcome>;

  union {
    Outcome<T> outcome_;
  };
};

/// Lives on the stack of the thread that joins it. `Function` may be a reference.
template <class Function>
class StackTask final : public ResultTask<ResultOf<Function&>> {
 public:
  explicit StackTask(Function&& function) : function_(std::forward<Function>(function)) {}

  auto call() { return call_for_storable(function_); }
  TaskEnding run() noexcept override { return this->capture(function_); }
  void finish() noexcept override { this->done.complete(); }

 private:
  Function function_;
};

/// Owned by its handle, or by itself once it is detached.
template <class T>
class HeapTask : public ResultTask<T> {
 public:
  virtual ~HeapTask() = default;
  virtual Storable<T> call() = 0;

  void finish() noexcept final {
    if (!this->done.complete()) dispose();
  }
  void detach() noexcept {
    if (!this->done.abandon()) dispose();
  }

  Placement placement;

 private:
  void dispose() noexcept {
    const std::exception_ptr error = this->discard();
    delete this;
    if (error) Context::current().report_uncaught(error);
  }
};

template <class Function>
class HeapFunctionTask final : public HeapTask<ResultOf<Function&>> {
 public:
  explicit HeapFunctionTask(Function function) : function_(std::move(function)) {}

  Storable<ResultOf<Function&>> call() override { return call_for_storable(function_); }
  TaskEnding run() noexcept override { return this->capture(function_); }

 private:
  Function function_;
};

}  // namespace poolscope::detail
