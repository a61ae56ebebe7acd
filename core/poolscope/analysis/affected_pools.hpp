#pragma once

#include <cstddef>

#include "poolscope/trace/trace_state.hpp"

namespace poolscope {

inline std::size_t pool_position(PoolId id) { return static_cast<std::size_t>(id) - 1; }
inline PoolId pool_at(std::size_t position) { return PoolId(position + 1); }

/// In deques and in the shared queue.
inline std::int64_t waiting_tasks(const PoolState& pool) {
  return pool.queued + static_cast<std::int64_t>(pool.submissions.size());
}

/// Calls `visit` for each pool whose counts the event may have changed, perhaps more than once.
template <class Visit>
void for_affected_pools(const Event& event, const TraceState& after, const Visit& visit) {
  // Looking the thread up costs more than looking at a few pools.
  constexpr std::size_t few = 3;
  if (after.pools().size() <= few) {
    for (std::size_t i = 0; i < after.pools().size(); ++i) visit(pool_at(i));
    return;
  }
  const auto visit_any = [&](PoolId pool) {
    if (pool != PoolId::none) visit(pool);
  };
  if (is_beat(event)) visit_any(after.last_beat()->pool);
  if (const auto* opened = event.as<event::PoolOpened>()) visit(opened->pool);
  if (const auto* ended = event.as<event::SuspensionEnded>()) visit(ended->pool);
  if (const ThreadState* const thread = after.thread(event.thread)) visit_any(thread->pool);
}

}  // namespace poolscope
