#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "poolscope/scheduler/future_state.hpp"

namespace poolscope {

/// A task as executors pass it around: move-only, run at most once, and with no allocation for a
/// small function. Dropping one that came from `submit` destroys the function and leaves its future
/// pending, as in Java.
class Runnable {
  static constexpr std::size_t capacity = 40;

  template <class Function>
  static constexpr bool fits =
      sizeof(Function) <= capacity && alignof(Function) <= alignof(void*) &&
      std::is_nothrow_move_constructible_v<Function>;

 public:
  Runnable() noexcept {}  // NOLINT(modernize-use-equals-default): must not zero the storage

  template <class Function>
    requires(!std::is_same_v<std::decay_t<Function>, Runnable> &&
             std::is_invocable_v<std::decay_t<Function>&>)
  Runnable(Function&& function) {  // NOLINT(bugprone-forwarding-reference-overload)
    using Plain = std::decay_t<Function>;
    if constexpr (fits<Plain>) {
      emplace<Plain>(std::forward<Function>(function));
    } else {
      emplace<Boxed<Plain>>(std::make_unique<Plain>(std::forward<Function>(function)));
    }
  }

  /// Takes over the executor's reference.
  explicit Runnable(detail::FutureState& state) noexcept { emplace<FutureHolder>(&state); }

  Runnable(Runnable&& other) noexcept { take(other); }
  Runnable& operator=(Runnable&& other) noexcept {
    if (this != &other) {
      reset();
      take(other);
    }
    return *this;
  }
  ~Runnable() { reset(); }

  explicit operator bool() const noexcept { return operations_ != nullptr; }

  /// Calls the function. One from `submit` stores its exception in its future; any other throws it.
  void operator()() { operations_->call(storage_); }

  /// Drops the task, and cancels its future if it has one.
  void cancel() noexcept {
    if (detail::FutureState* const state = release_future()) {
      state->cancel();
      state->finish();
    }
    reset();
  }

  /// The task behind it if it came from `submit`, else null.
  [[nodiscard]] detail::FutureState* future() const noexcept {
    return operations_ == &operations_of<FutureHolder> ? as<FutureHolder>(storage_).get() : nullptr;
  }
  /// Hands the executor's reference to the caller, who then owes the task a `finish`.
  detail::FutureState* release_future() noexcept {
    return future() != nullptr ? as<FutureHolder>(storage_).release() : nullptr;
  }

 private:
  struct Operations {
    void (*call)(std::byte* storage);
    /// Moves the function to `destination`, if there is one, and destroys it.
    void (*relocate)(std::byte* storage, std::byte* destination) noexcept;
  };

  template <class Function>
  struct Boxed {
    std::unique_ptr<Function> function;
    void operator()() { std::invoke(*function); }
  };

  struct Discard {
    void operator()(detail::FutureState* state) const noexcept { state->discard(); }
  };
  struct FutureHolder : std::unique_ptr<detail::FutureState, Discard> {
    using unique_ptr::unique_ptr;
    void operator()() {
      get()->run();
      release()->finish();
    }
  };

  template <class Function>
  static Function& as(std::byte* storage) noexcept {
    return *std::launder(reinterpret_cast<Function*>(storage));
  }

  template <class Function>
  static constexpr Operations operations_of{
      [](std::byte* storage) { static_cast<void>(std::invoke(as<Function>(storage))); },
      [](std::byte* storage, std::byte* destination) noexcept {
        if (destination != nullptr) new (destination) Function(std::move(as<Function>(storage)));
        std::destroy_at(&as<Function>(storage));
      }};

  template <class Function, class Argument>
  void emplace(Argument&& argument) {
    new (storage_) Function(std::forward<Argument>(argument));
    operations_ = &operations_of<Function>;
  }

  void take(Runnable& other) noexcept {
    operations_ = std::exchange(other.operations_, nullptr);
    if (operations_ != nullptr) operations_->relocate(other.storage_, storage_);
  }

  void reset() noexcept {
    if (operations_ != nullptr) std::exchange(operations_, nullptr)->relocate(storage_, nullptr);
  }

  const Operations* operations_ = nullptr;
  alignas(void*) mutable std::byte storage_[capacity];
};

}  // namespace poolscope
