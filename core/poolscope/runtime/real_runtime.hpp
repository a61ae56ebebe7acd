#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <unordered_set>

#include "poolscope/runtime/platform.hpp"
#include "poolscope/runtime/runtime.hpp"

namespace poolscope {

/// Operating-system threads and the monotonic clock.
class RealRuntime final : public Runtime {
 public:
  /// `cores` only sizes the defaults and the common pool.
  explicit RealRuntime(int cores = platform::available_cores());

  [[nodiscard]] Instant now() const override;
  [[nodiscard]] int cores() const override { return cores_.load(); }
  void set_cores(int cores) override;
  std::shared_ptr<Thread> start_thread(ThreadOptions options, std::function<void()> body) override;
  void park(Instant deadline) override;
  void compute(Duration duration) override;
  void abort() override;

 private:
  std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  std::atomic<int> cores_{1};
  std::mutex mutex_;
  std::unordered_set<Thread*> running_;
};

}  // namespace poolscope
