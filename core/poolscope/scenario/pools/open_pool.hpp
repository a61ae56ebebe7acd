#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "poolscope/scenario/driver/leg.hpp"
#include "poolscope/scenario/pools/pool_spec.hpp"
#include "poolscope/scheduler/executor.hpp"

namespace poolscope {

/// A scenario's pool while it runs. Destroying it waits for its tasks. One thread at a time changes
/// it or shuts it down; any thread may do the rest.
class OpenPool {
 public:
  virtual ~OpenPool() = default;

  virtual Executor& executor() = 0;
  /// Takes new settings of the kind that it was opened with.
  virtual void change(const PoolSpec& /*spec*/) {}
  /// Gives it the pool that its settings name as their host.
  virtual void place_on(OpenPool& /*host*/) {}
  virtual void shutdown() { executor().shutdown(); }

  /// Throws as `Executor::submit`.
  virtual Future<void> submit(Leg leg, const TaskOptions& options) {
    return executor().submit(std::move(leg), options);
  }
  /// The same for the rest of an errand that has already started.
  virtual Future<void> resume(Leg leg, const TaskOptions& options) {
    return submit(std::move(leg), options);
  }
  /// Told of each errand that is made for it, and of its going.
  virtual void note_errands(int /*change*/) {}

  /// Whether submitting may run the task there and then.
  [[nodiscard]] virtual bool may_borrow_caller() const { return false; }
  /// Whether cancelling a running task interrupts its thread.
  [[nodiscard]] virtual bool interrupts() const { return true; }
  [[nodiscard]] virtual bool forks_child_first() const { return false; }
  /// Whether a task gives up its thread at every wait that is not pinned.
  [[nodiscard]] virtual bool suspends_waits() const { return false; }
};

/// A pool that runs periodic jobs itself.
class OpenTimedPool : public OpenPool {
 public:
  struct Schedule {
    Duration delay{};
    Duration period{};
    bool is_fixed_rate = true;
    Label label;
  };

  /// `run` gets the time when it was due, and returns whether to run again. Throws as `submit`.
  virtual Future<void> repeat(std::function<bool(Instant)> run, const Schedule& schedule) = 0;
  /// Whether a fixed delay begins when a run starts, rather than when it ends.
  [[nodiscard]] virtual bool counts_delay_from_start() const = 0;
};

/// Grows a pool as far as the machine's threads allow. Tasks that then find no thread are refused.
template <class Grow>
void grow_within_limit(const Grow& grow) {
  try {
    grow();
  } catch (const ThreadStartError&) {
    return;
  }
}

}  // namespace poolscope
