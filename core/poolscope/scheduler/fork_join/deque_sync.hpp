#pragma once

#include <atomic>
#include <chrono>

#include "poolscope/runtime/platform.hpp"
#include "poolscope/runtime/spin.hpp"

// How a `WorkDeque` synchronises. A third policy, in the tests, steps one operation at a time.
namespace poolscope::detail {

struct HardwareSync {
  template <class T>
  using Atomic = std::atomic<T>;
  using Backoff = detail::Backoff;

  /// How long a thief waits for the owner's answer: a little less than the barrier would cost.
  class Patience {
   public:
    [[nodiscard]] bool is_spent() const {
      platform::relax_cpu();
      return std::chrono::steady_clock::now() >= end_;
    }

   private:
    std::chrono::steady_clock::time_point end_ =
        std::chrono::steady_clock::now() + std::chrono::microseconds(5);
  };
};

/// The owner pays for no fence; whoever needs one imposes it on every thread of the process.
struct AsymmetricSync : HardwareSync {
  static bool has_heavy_fence() noexcept { return platform::enable_process_barrier(); }
  static void heavy_fence() noexcept { platform::process_barrier(); }

  /// A store and then a load, kept in that order only as seen across a `heavy_fence`.
  template <class T>
  static T store_then_load(Atomic<T>& target, T value, const Atomic<T>& source) noexcept {
    target.store(value, std::memory_order_release);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    return source.load(std::memory_order_relaxed);
  }
};

/// The same protocol in terms that ThreadSanitizer understands.
struct SeqCstSync : HardwareSync {
  static bool has_heavy_fence() noexcept { return true; }
  static void heavy_fence() noexcept {}

  template <class T>
  static T store_then_load(Atomic<T>& target, T value, const Atomic<T>& source) noexcept {
    target.store(value);
    return source.load();
  }
};

using NativeSync = std::conditional_t<platform::thread_sanitizer, SeqCstSync, AsymmetricSync>;

}  // namespace poolscope::detail
