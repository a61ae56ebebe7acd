#pragma once

#include <atomic>
#include <cstdint>

#include "poolscope/scheduler/completion.hpp"

namespace poolscope {

/// Java's CountDownLatch: it opens for good when it has been counted down to zero.
class Latch {
 public:
  explicit Latch(std::int64_t count = 1) : count_(count) {
    if (count <= 0) open_.complete();
  }

  void count_down() noexcept {
    if (count_.fetch_sub(1) == 1) open_.complete();
  }
  [[nodiscard]] bool is_open() const noexcept { return open_.is_done(); }

  /// Throws `Interrupted` or `Aborted`.
  void wait() { wait_as({WaitReason::latch}); }
  /// For a latch that stands for something else, such as a task's end, which a trace then shows.
  void wait_as(const event::Blocked& why) {
    open_.wait_until(never, detail::Interruption::throws, why);
  }
  /// Returns whether it opened in time.
  bool wait_for(Duration timeout) {
    return open_.wait_until(detail::deadline_after(timeout), detail::Interruption::throws,
                            {WaitReason::latch});
  }

 private:
  std::atomic<std::int64_t> count_;
  detail::Completion open_;
};

}  // namespace poolscope
