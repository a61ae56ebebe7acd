#pragma once

#include <optional>

#include "poolscope/analysis/findings/pool_evidence.hpp"

namespace poolscope::findings {

/// What was asked of a pool over a stretch of arrivals, and what it had to do it with.
struct Load {
  Stretch stretch;
  Usage usage;
  double started = 0;
  double threads = 0;

  [[nodiscard]] double rate() const { return stretch.rate(); }
  [[nodiscard]] double per_task(double seconds) const { return ratio(seconds, started); }
  /// How long a task keeps a thread.
  [[nodiscard]] double service() const { return per_task(usage.busy()); }
  /// The threads that it would keep busy, by Little's law.
  [[nodiscard]] double demand() const { return rate() * service(); }
  /// The same if no thread had to wait for a core, and the cores that it would then keep busy.
  [[nodiscard]] double thread_demand() const {
    return rate() * per_task(usage.busy() - usage.of(Doing::awaiting_core));
  }
  [[nodiscard]] double core_demand() const { return rate() * per_task(usage.of(Doing::running)); }
  /// Whether the arrivals were over so soon that they have a size and not a rate.
  [[nodiscard]] bool is_batch() const;
};

/// From the first arrival to the last, with the cost of a task taken from the whole run.
Load whole_load(const PoolEvidence& pool);
/// A stretch in which work came faster than it was done, for longer than chance explains.
std::optional<Load> find_overload(const PoolEvidence& pool);

/// The load that a pool would be under, were it not held back in the queue of an overloaded pool
/// whose threads wait for it. None unless it was itself pressed for that long.
std::optional<Load> passed_on(const Load& overload, const PoolEvidence& caller,
                              const PoolEvidence& callee);

/// How many threads, cores or permits that demand leaves a fifth of the time idle.
int with_headroom(double demand);

}  // namespace poolscope::findings
