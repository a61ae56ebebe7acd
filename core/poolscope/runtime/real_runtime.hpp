#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <unordered_set>

#include "poolscope/runtime/platform.hpp"
#include "poolscope/runtime/runtime.hpp"

namespace poolscope {

/// Operating-system threads and the monotonic clock.
class RealRuntime final : public Runtime {
 public:
  enum class Motion : std::uint8_t {
    moving,   // a thread is awake
    waiting,  // all are parked, one of them until a deadline
    still,    // all are parked for good, or until they retire
  };

  /// `cores` only sizes the defaults and the common pool.
  explicit RealRuntime(int cores = platform::available_cores());

  [[nodiscard]] Instant now() const override;
  [[nodiscard]] int cores() const override { return cores_.load(); }
  void set_cores(int cores) override;
  std::shared_ptr<Thread> start_thread(ThreadOptions options, std::function<void()> body) override;
  void park(Instant deadline) override;
  void idle(Instant deadline) override;
  void compute(Duration duration) override;
  void abort() override;

  /// Of the threads that it started. Unless they are moving, it held for all at one moment.
  [[nodiscard]] Motion motion();

 private:
  std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  std::atomic<int> cores_{1};
  std::mutex mutex_;
  std::unordered_set<Thread*> running_;
  /// Threads that are not yet in that set.
  std::atomic<int> starting_{0};
};

}  // namespace poolscope
