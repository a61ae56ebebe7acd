#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/future_state.hpp"
#include "poolscope/scheduler/pool/place.hpp"

namespace poolscope {

/// What a periodic function may return, to end its own job.
enum class Repeat : bool { stop, again };

namespace detail {

class Dispatcher;

/// What a periodic task's next run is counted from.
enum class Cadence : std::uint8_t { once, from_due, from_start, from_end };

/// When a scheduled task runs, and its tie to its pool.
struct Booking {
  Cadence cadence = Cadence::once;
  Duration period{};
  Label label{};
  /// Of the present or the next run.
  Instant due{};
  Instant started{};
  std::weak_ptr<Dispatcher> pool{};
  bool remove_on_cancel = false;
  /// Guarded by the pool's lock.
  Place place{};

  void begin_run(FutureState& task) noexcept;
  /// A failure ends a timer.
  void fail(std::exception_ptr error) const noexcept;
  /// Returns whether the pool has taken the task back for another run.
  bool renew(FutureState& task) noexcept;
  void cancel() const noexcept;
};

/// A task of a scheduled pool or a timer. Its function may take the time when the run was due.
template <class T, class Function>
class ScheduledState final : public ResultState<T> {
 public:
  explicit ScheduledState(Function function) : function_(std::move(function)) {}

  TaskEnding run() noexcept override {
    booking.begin_run(*this);
    return FutureState::run();
  }
  void finish() noexcept override {
    if (!booking.renew(*this)) FutureState::finish();
  }

  Booking booking;

 private:
  decltype(auto) call() {
    if constexpr (std::is_invocable_v<Function&>) {
      return std::invoke(*function_);
    } else {
      return std::invoke(*function_, Instant(booking.due));
    }
  }

  bool invoke() noexcept override {
    const auto once = [this]() -> T {
      if constexpr (std::is_void_v<T> && std::is_same_v<decltype(call()), Repeat>) {
        if (call() == Repeat::stop) booking.cadence = Cadence::once;
      } else {
        return static_cast<T>(call());
      }
    };
    if (this->outcome_.capture(once)) return true;
    // Cancelling may interrupt a task, and what it then throws is not a failure.
    if (this->state() != TaskState::cancelled) booking.fail(this->error());
    return false;
  }
  void drop_function() noexcept override { function_.reset(); }
  [[nodiscard]] bool repeats() const noexcept override { return booking.cadence != Cadence::once; }
  void leave_queue() noexcept override { booking.cancel(); }

  std::optional<Function> function_;
};

}  // namespace detail
}  // namespace poolscope
