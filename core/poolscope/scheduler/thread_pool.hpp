#pragma once

#include <optional>
#include <string>

#include "poolscope/scheduler/worker_pool.hpp"

namespace poolscope {

/// Java's ThreadPoolExecutor. A task gets a new worker while there are fewer than `core`; else it
/// is queued; if the queue refuses, it gets a new worker while there are fewer than `max`; else it
/// is rejected. If its worker cannot be started, it is not accepted and `ThreadStartError` is
/// thrown. A worker whose executed task throws is replaced.
class ThreadPool final : public WorkerPool {
 public:
  /// Throws `std::invalid_argument`, and `ThreadStartError` if it is to prestart.
  explicit ThreadPool(const ThreadPoolOptions& options, ThreadPoolHooks hooks = {});
  ~ThreadPool() override { close(); }

  [[nodiscard]] ThreadPoolOptions options() const;
  /// Changes every setting but the name in one step, or throws `std::invalid_argument` and changes
  /// none. Queued tasks stay, even beyond a smaller capacity, and take the new order. A higher
  /// `core` starts workers for them, which may throw `ThreadStartError`. Workers beyond a lower
  /// `max` leave after their task.
  void reconfigure(const ThreadPoolOptions& options);

  // Each is `reconfigure` for one setting.
  void set_core(int core);
  void set_max(int max);
  void set_queue(std::optional<int> capacity);
  void set_order(QueueOrder order);
  void set_keep_alive(Duration keep_alive);
  void set_core_times_out(bool times_out);
  void set_on_full(RejectionPolicy policy);

  /// Starts a worker if there are fewer than `core`, and says whether it did.
  bool prestart_one();
  /// Returns how many workers it started.
  int prestart_all();
};

/// Starts a thread for each task, which ends with it. Submitting throws `ThreadStartError` when no
/// more can be had.
class ThreadPerTask final : public WorkerPool {
 public:
  explicit ThreadPerTask(const std::string& name = {});
  ~ThreadPerTask() override { close(); }
};

/// A fixed pool for tasks that never block: each ends where it would wait, and submits the rest of
/// itself later. A trace shows it as the carriers of virtual threads.
class CarrierPool final : public WorkerPool {
 public:
  /// Throws `std::invalid_argument`.
  explicit CarrierPool(int threads, const std::string& name = {});
  ~CarrierPool() override { close(); }

  /// As `ThreadPool::reconfigure`.
  void set_threads(int threads);
};

}  // namespace poolscope
