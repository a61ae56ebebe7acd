#include <algorithm>

#include "poolscope/analysis/findings/rules.hpp"

namespace poolscope::findings {
namespace {

/// A virtual thread waits and holds without a thread, so its pool's time leaves both out.
double waiting_share(const Subject& pool, const SemaphoreEvidence& seen) {
  return ratio(seen.waited_seconds,
               std::max(pool.seen.total.usage.busy(), seen.waited_seconds + seen.held_seconds));
}

bool is_bottleneck(const Subject& pool, const SemaphoreEvidence& seen) {
  const double share = waiting_share(pool, seen);
  // With few threads to a permit, the rest of the waiting is done in the pool's queue.
  if (pool.overload && share >= 0.1 &&
      seen.exhausted_seconds >= 0.9 * pool.overload->usage.seconds) {
    return true;
  }
  // A lock that is merely well used also has waits as long as its holds.
  return share >= 0.5 && (seen.waited_seconds >= 5 * seen.held_seconds ||
                          seen.longest_exhausted_seconds >= 0.4 * seen.used_seconds);
}

}  // namespace

std::optional<Finding> resource_bottleneck(const Subject& pool) {
  const TraceState& state = pool.run.state;
  SemaphoreId id = SemaphoreId::none;
  SemaphoreEvidence worst;
  for (std::size_t i = 1; i <= state.semaphores().size(); ++i) {
    const SemaphoreEvidence seen = pool.run.evidence.semaphore(SemaphoreId(i), state.time());
    if (seen.pool == pool.id && seen.waited_seconds > worst.waited_seconds) {
      id = SemaphoreId(i);
      worst = seen;
    }
  }
  if (id == SemaphoreId::none || !is_bottleneck(pool, worst)) return std::nullopt;

  const SemaphoreState& semaphore = state.semaphore(id);
  const std::string name = named(pool.run.name_of(id));
  const double hold = ratio(worst.held_seconds, static_cast<double>(semaphore.granted));
  // Threads that wait for permits also hold back the requests for them, so the pool's own arrivals
  // give the rate where it has a queue.
  const double demand = pool.overload
                            ? pool.overload->rate() * pool.load.per_task(worst.held_seconds)
                            : ratio(worst.requests * hold, worst.asking_seconds() + hold);
  const int permits = std::max(2 * semaphore.permits, with_headroom(demand));
  return Finding{.title = fmt::format("{} is the bottleneck", name),
                 .text = fmt::format(
                     "Tasks of {} spend {} of their time waiting for {}, up to {} at once. With {} "
                     "held for {} "
                     "each time, it serves at most {} a second, so more threads would not help.",
                     named(pool.spec.name), percent(waiting_share(pool, worst)), name,
                     number(worst.peak_waiters.value), counted(semaphore.permits, "permit"),
                     time_of(hold), counted(ratio(semaphore.permits, hold), "request")),
                 .moment = worst.peak_waiters.time,
                 .fix = Fix{fmt::format("Give {} {}", name, counted(permits, "permit")),
                            {set_permits(id, pool.run, permits)}}};
}

}  // namespace poolscope::findings
