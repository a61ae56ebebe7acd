#pragma once

#include <atomic>
#include <memory>
#include <thread>
#include <utility>

#include "poolscope/runtime/platform.hpp"
#include "poolscope/runtime/thread.hpp"

namespace poolscope::detail {

/// The lock of a shared queue. A thread that finds it taken stays away for a while rather than
/// watching it. Under contention the holder then does a run of operations in its own cache, where
/// taking turns would move the pool's state between cores for every task.
class PoolLock {
 public:
  void lock() noexcept {
    if (held_.exchange(true, std::memory_order_acquire)) lock_slowly();
  }

  void unlock() noexcept {
    const std::shared_ptr<Thread> sleeper = sleeper_ ? std::move(sleeper_) : nullptr;
    held_.store(false, std::memory_order_release);
    if (sleeper) sleeper->unpark();
  }

  /// For the holder. A thread that is woken sooner may take the holder's core only to wait for it.
  void unpark_on_release(std::shared_ptr<Thread> thread) noexcept {
    if (sleeper_) sleeper_->unpark();
    sleeper_ = std::move(thread);
  }

 private:
  static constexpr int shortest_absence = 64;
  static constexpr int longest_absence = 256;

  void lock_slowly() noexcept {
    int absence = shortest_absence;
    do {
      if (absence > longest_absence) {
        std::this_thread::yield();
      } else {
        for (int i = 0; i < absence; ++i) platform::relax_cpu();
        absence *= 2;
      }
    } while (held_.load(std::memory_order_relaxed) ||
             held_.exchange(true, std::memory_order_acquire));
  }

  std::atomic<bool> held_{false};
  std::shared_ptr<Thread> sleeper_;
};

}  // namespace poolscope::detail
