#pragma once

#include <optional>

#include "poolscope/analysis/deadlock.hpp"

namespace poolscope::findings {

struct Inquiry;

/// A deadlock, and the pool that it is blamed on. It has no cycle, and perhaps no stuck thread, if
/// those who wait hold no thread or have not said which task they wait for.
struct Stall : Deadlock {
  PoolId pool = PoolId::none;
  /// What is waited for in a resource deadlock, each once.
  std::vector<SemaphoreId> semaphores;
};

std::optional<Stall> find_stall(const Inquiry& run);

}  // namespace poolscope::findings
