#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "poolscope/runtime/thread.hpp"

namespace poolscope::detail {

/// Producers that wait for a condition on atomics. Whoever makes it true does so with a
/// sequentially consistent write, and then calls `wake_one`.
class Waiters {
 public:
  /// Returns whether `ready` came true in time. It is managed blocking, and throws `Rejected`,
  /// `Interrupted` or `Aborted`.
  bool wait_until(Instant deadline, const std::function<bool()>& ready);

  void wake_one() {
    if (unwoken_.load()) wake_oldest();
  }

 private:
  class Entry;

  void wake_oldest();

  /// Somebody has announced a wait since the last wake-up, which spares the rest their lock.
  std::atomic<bool> unwoken_{false};
  std::mutex mutex_;
  std::vector<Thread*> threads_;
};

}  // namespace poolscope::detail
