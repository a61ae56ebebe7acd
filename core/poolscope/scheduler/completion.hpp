#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "poolscope/scheduler/waiting.hpp"

namespace poolscope::detail {

/// Something that happens once and that any number of threads can wait for, in one word. Whoever
/// sees it done may destroy it at once: `complete` does not touch it afterwards.
class Completion {
 public:
  /// Has the calling thread unparked on completion, for as long as it lives.
  class Watch {
   public:
    explicit Watch(Completion& completion);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    friend Completion;
    Completion& completion_;
    std::shared_ptr<Thread> thread_;
    Watch* next_ = nullptr;
    std::atomic<bool> linked_{false};
  };

  [[nodiscard]] bool is_done() const noexcept {
    return word_.load(std::memory_order_acquire) == done;
  }

  /// Returns false if it had been abandoned. A second call does nothing.
  bool complete() noexcept;
  /// Says that nobody will ever wait. Returns false if it is already done.
  bool abandon() noexcept;

  /// Returns whether it is done. A wait that parks is recorded as `why`.
  bool wait_until(Instant deadline, Interruption interruption, const event::Blocked& why);

 private:
  // Any other value points to the newest watch.
  static constexpr std::uintptr_t pending = 0;
  static constexpr std::uintptr_t done = 1;
  static constexpr std::uintptr_t abandoned = 2;
  static constexpr std::uintptr_t locked = 3;

  /// Replaces any value but `done` and `locked`, and returns what was there.
  std::uintptr_t replace(std::uintptr_t value) noexcept;
  static Watch* watches(std::uintptr_t word) noexcept;

  std::atomic<std::uintptr_t> word_{pending};
};

}  // namespace poolscope::detail
