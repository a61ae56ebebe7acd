#pragma once

#include <atomic>
#include <thread>

#include "poolscope/runtime/platform.hpp"

namespace poolscope::detail {

/// Paces a loop that waits for another real thread: short pauses first, then yields, so that a
/// thread that has been preempted gets the core back.
class Backoff {
 public:
  void pause() noexcept {
    if (rounds_ < busy_rounds) {
      for (int i = 0; i < 8; ++i) platform::relax_cpu();
    } else {
      std::this_thread::yield();
    }
    ++rounds_;
  }

  /// Whether it has waited about as long as parking and being woken would take.
  [[nodiscard]] bool exhausted() const noexcept { return rounds_ >= busy_rounds + yield_rounds; }

 private:
  static constexpr long busy_rounds = 8;
  static constexpr long yield_rounds = 80;
  long rounds_ = 0;
};

/// For sections of a few instructions that never wait.
class SpinLock {
 public:
  void lock() noexcept {
    for (Backoff backoff; held_.exchange(true, std::memory_order_acquire);) {
      while (held_.load(std::memory_order_relaxed)) backoff.pause();
    }
  }
  [[nodiscard]] bool try_lock() noexcept {
    return !held_.load(std::memory_order_relaxed) &&
           !held_.exchange(true, std::memory_order_acquire);
  }
  void unlock() noexcept { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_{false};
};

}  // namespace poolscope::detail
