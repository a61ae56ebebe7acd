#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/executor.hpp"

namespace poolscope {
namespace detail {

/// Futures that are done, in the order in which their executors finished with them.
template <class T>
class DoneQueue {
 public:
  void add(Future<T> future) {
    const std::scoped_lock lock(mutex_);
    futures_.push_back(std::move(future));
    if (arrival_) std::exchange(arrival_, nullptr)->complete();
  }

  std::optional<Future<T>> take_until(Instant deadline) {
    for (std::unique_lock lock(mutex_);; lock.lock()) {
      if (!futures_.empty()) {
        Future<T> future = std::move(futures_.front());
        futures_.pop_front();
        return future;
      }
      if (deadline <= Context::current().runtime().now()) return std::nullopt;
      if (!arrival_) arrival_ = std::make_shared<Completion>();
      const std::shared_ptr<Completion> arrival = arrival_;
      lock.unlock();
      arrival->wait_until(deadline, Interruption::throws, {WaitReason::future});
    }
  }

 private:
  std::mutex mutex_;
  std::deque<Future<T>> futures_;
  /// Of the next future, while anybody waits for it.
  std::shared_ptr<Completion> arrival_;
};

template <class Function>
class ReportingState final : public FunctionState<Function> {
  using T = ResultOf<Function&>;

 public:
  ReportingState(Function function, std::weak_ptr<DoneQueue<T>> done)
      : FunctionState<Function>(std::move(function)), done_(std::move(done)) {}

  void finish() noexcept override {
    Future<T> future(*this);
    const std::shared_ptr<DoneQueue<T>> done = done_.lock();
    FutureState::finish();
    if (done) done->add(std::move(future));
  }

 private:
  std::weak_ptr<DoneQueue<T>> done_;
};

}  // namespace detail

/// Submits tasks to an executor and gives back their futures as they finish, failures included. A
/// task that is cancelled while queued comes back when a worker reaches it. Any thread may call any
/// method, and the tasks may outlive the service.
template <class T>
class CompletionService {
 public:
  explicit CompletionService(Executor& executor) : executor_(executor) {}

  /// Throws `Rejected`.
  template <class Function>
  Future<T> submit(Function&& function, const TaskOptions& options = {}) {
    using Plain = std::decay_t<Function>;
    static_assert(std::is_same_v<detail::ResultOf<Plain&>, T>, "the task must return a T");
    auto& state = *new detail::ReportingState<Plain>(std::forward<Function>(function), done_);
    Future<T> future(state, detail::FirstFuture{});
    executor_.execute(Runnable(static_cast<detail::FutureState&>(state)), options);
    return future;
  }

  /// Waits for the next task to finish. Throws `Interrupted` or `Aborted`.
  Future<T> take() { return *poll_until(never); }
  /// Gives none if no task finishes in time.
  std::optional<Future<T>> poll(Duration timeout = Duration::zero()) {
    return poll_until(detail::deadline_after(timeout));
  }
  std::optional<Future<T>> poll_until(Instant deadline) { return done_->take_until(deadline); }

 private:
  Executor& executor_;
  std::shared_ptr<detail::DoneQueue<T>> done_ = std::make_shared<detail::DoneQueue<T>>();
};

}  // namespace poolscope
