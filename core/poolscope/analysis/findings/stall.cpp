#include "poolscope/analysis/findings/stall.hpp"

#include <algorithm>

#include "poolscope/analysis/affected_pools.hpp"
#include "poolscope/analysis/findings/subject.hpp"

namespace poolscope::findings {
namespace {

using Cause = Deadlock::Cause;

PoolId first_pool(const TraceState& state, bool (*test)(const PoolState&)) {
  const auto found = std::ranges::find_if(state.pools(), test);
  return found == state.pools().end() ? PoolId::none : pool_at(found - state.pools().begin());
}

PoolId pool_that_lost_tasks(const TraceState& state) {
  const PoolId discarder = first_pool(state, [](const auto& pool) { return pool.discarded > 0; });
  if (discarder != PoolId::none) return discarder;
  return first_pool(state, [](const auto& pool) { return pool.phase >= PoolPhase::stopping; });
}

PoolId pool_that_asks(const Inquiry& run, SemaphoreId semaphore) {
  return run.evidence.semaphore(semaphore, run.state.time()).pool;
}

std::optional<Stall> from_graph(const Inquiry& run) {
  const std::optional<Deadlock> deadlock = find_deadlock(run.state);
  if (!deadlock) return std::nullopt;
  Stall stall{*deadlock};
  for (const Wait& wait : stall.cycle) {
    if (stall.pool == PoolId::none) stall.pool = wait.pool;
    if (!wait.task && std::ranges::count(stall.semaphores, wait.semaphore) == 0) {
      stall.semaphores.push_back(wait.semaphore);
    }
  }
  if (stall.cause == Cause::resource) stall.pool = pool_that_asks(run, stall.semaphores.front());
  if (stall.cause == Cause::lost_future) {
    if (run.evidence.has_just_finished(stall.cycle.back().task->id)) return std::nullopt;
    stall.pool = pool_that_lost_tasks(run.state);
  }
  return stall;
}

/// Nothing will ever move, so whatever is queued or waits for a permit is stuck.
std::optional<Stall> from_standstill(const Inquiry& run) {
  const PoolId loser = pool_that_lost_tasks(run.state);
  const PoolId jammed =
      first_pool(run.state, [](const auto& pool) { return waiting_tasks(pool) > 0; });
  Stall stall;
  for (std::size_t i = 0; i < run.state.semaphores().size(); ++i) {
    if (!run.state.semaphores()[i].waiters.empty()) stall.semaphores.push_back(SemaphoreId(i + 1));
  }
  const bool cannot_be_held = std::ranges::any_of(
      stall.semaphores, [&](SemaphoreId id) { return run.state.semaphore(id).holders.empty(); });
  if (jammed != PoolId::none && !cannot_be_held) {
    stall.pool = jammed;
  } else if (!stall.semaphores.empty() && (cannot_be_held || loser == PoolId::none)) {
    stall.cause = Cause::resource;
    stall.pool = pool_that_asks(run, stall.semaphores.front());
  } else if (loser != PoolId::none) {
    stall.cause = Cause::lost_future;
    stall.pool = loser;
  } else {
    return std::nullopt;
  }
  return stall;
}

}  // namespace

std::optional<Stall> find_stall(const Inquiry& run) {
  if (auto stall = from_graph(run)) return stall;
  return run.outcome == RunOutcome::deadlock ? from_standstill(run) : std::nullopt;
}

}  // namespace poolscope::findings
