#pragma once

#include <stdexcept>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/future_state.hpp"

namespace poolscope {

namespace detail {
/// Says that no other thread knows of the state yet.
struct FirstFuture {};
}  // namespace detail

/// The result of a submitted task. Copies share it, and dropping them all leaves the task alone.
template <class T>
class Future {
 public:
  Future() = default;
  explicit Future(detail::ResultState<T>& state) noexcept : state_(&state) { state.retain(); }
  Future(detail::ResultState<T>& state, detail::FirstFuture /*tag*/) noexcept : state_(&state) {
    state.retain_unshared();
  }
  Future(const Future& other) noexcept : state_(other.state_) {
    if (state_ != nullptr) state_->retain();
  }
  Future(Future&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
  Future& operator=(Future other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~Future() {
    if (state_ != nullptr) state_->release();
  }

  /// Waits, and returns a copy of the result; one that cannot be copied is moved out. Throws what
  /// the task threw, `Cancelled`, `Interrupted` or `Aborted`. On a worker of the task's own
  /// fork/join pool it helps, as a join does.
  T get() const {
    wait();
    return result();
  }
  /// Also throws `TimedOut`, which does nothing to the task.
  T get(Duration timeout) const {
    if (!wait_for(timeout)) throw TimedOut();
    return result();
  }

  void wait() const { shared().wait_until(never); }
  /// Returns whether the task is done.
  [[nodiscard]] bool wait_for(Duration timeout) const {
    return wait_until(detail::deadline_after(timeout));
  }
  [[nodiscard]] bool wait_until(Instant deadline) const { return shared().wait_until(deadline); }

  /// A queued task never runs; a running one runs on, but its result is dropped. Returns false if
  /// the task already has an outcome.
  bool cancel(Interrupt interrupt = Interrupt::no) const { return shared().cancel(interrupt); }

  [[nodiscard]] TaskState state() const { return shared().state(); }
  /// Whether it has succeeded, failed or been cancelled.
  [[nodiscard]] bool is_done() const { return state() > TaskState::running; }
  [[nodiscard]] bool is_cancelled() const { return state() == TaskState::cancelled; }
  /// What the task threw, if it has failed; otherwise null.
  [[nodiscard]] std::exception_ptr error() const {
    return state() == TaskState::failed ? state_->error() : nullptr;
  }
  [[nodiscard]] bool is_valid() const noexcept { return state_ != nullptr; }

  /// What a trace calls the task; `TaskId::none` if nothing is recorded.
  [[nodiscard]] TaskId trace_id() const { return shared().id; }

  bool operator==(const Future&) const = default;

 private:
  [[nodiscard]] detail::ResultState<T>& shared() const {
    if (state_ == nullptr) throw std::logic_error("this future has no task");
    return *state_;
  }

  T result() const {
    if constexpr (std::is_move_constructible_v<T> && !std::is_copy_constructible_v<T>) {
      return std::move(state_->result());
    } else {
      return static_cast<T>(state_->result());
    }
  }

  detail::ResultState<T>* state_ = nullptr;
};

}  // namespace poolscope
