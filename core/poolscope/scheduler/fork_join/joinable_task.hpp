#pragma once

#include <memory>
#include <utility>

#include "poolscope/scheduler/completion.hpp"
#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/fork_join/task_deque.hpp"
#include "poolscope/scheduler/outcome.hpp"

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
  void cancel() noexcept override {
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

  // If g++ inlines only one of a pair, it warns that they do not match.
  [[gnu::always_inline]] static void* operator new(std::size_t size) {
    if (size > TaskBlocks::block_size) return ::operator new(size);
    TaskDeque* const deque = locals.fast_deque;
    return deque != nullptr ? deque->blocks().take() : ::operator new(TaskBlocks::block_size);
  }
  [[gnu::always_inline]] static void operator delete(void* block, std::size_t size) noexcept {
    TaskDeque* const deque = locals.fast_deque;
    if (size > TaskBlocks::block_size || deque == nullptr) return ::operator delete(block);
    deque->blocks().give(block);
  }
  [[gnu::always_inline]] static void* operator new(std::size_t size, std::align_val_t alignment) {
    return ::operator new(size, alignment);
  }
  [[gnu::always_inline]] static void operator delete(void* block,
                                                     std::align_val_t alignment) noexcept {
    ::operator delete(block, alignment);
  }

  void cancel() noexcept final {
    cancelled_ = true;
    ResultTask<T>::cancel();
  }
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
    const bool threw = error && !cancelled_;
    delete this;
    if (threw) Context::current().report_uncaught(error);
  }

  bool cancelled_ = false;
};

template <class Function>
class HeapFunctionTask final : public HeapTask<ResultOf<Function&>> {
 public:
  explicit HeapFunctionTask(const Function& function) : function_(function) {}
  explicit HeapFunctionTask(Function&& function) : function_(std::move(function)) {}

  Storable<ResultOf<Function&>> call() override { return call_for_storable(function_); }
  TaskEnding run() noexcept override { return this->capture(function_); }

 private:
  Function function_;
};

}  // namespace poolscope::detail
