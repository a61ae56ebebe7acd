#pragma once

#include <cstdint>

#include "poolscope/analysis/affected_pools.hpp"

namespace poolscope {

/// A pool's counts that are charted over time.
enum class Gauge : std::uint8_t { queued, active, parallelism, size, steals, rejected };
inline constexpr std::size_t gauge_count = 6;

/// Whether its workers have a deque each, and steal.
constexpr bool has_deques(PoolKind kind) { return kind == PoolKind::fork_join; }

inline double read_gauge(Gauge gauge, const PoolState& pool) {
  switch (gauge) {
    case Gauge::queued:
      return static_cast<double>(waiting_tasks(pool));
    case Gauge::active:
      return has_deques(pool.kind) ? pool.active : pool.occupied;
    case Gauge::parallelism:
      return pool.parallelism;
    case Gauge::size:
      return pool.size;
    case Gauge::steals:
      return static_cast<double>(pool.steals);
    case Gauge::rejected:
      break;
  }
  return static_cast<double>(pool.rejected);
}

/// Whether it is in a `cpu` step and not waiting for a core.
inline bool is_computing(const ThreadState& thread) {
  return thread.activity == Activity::running && thread.step && !thread.awaits_core;
}

}  // namespace poolscope
