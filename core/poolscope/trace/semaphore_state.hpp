#pragma once

#include <cstdint>
#include <deque>

#include "poolscope/runtime/event.hpp"
#include "poolscope/trace/task_queue.hpp"

namespace poolscope {

/// A request for a permit, waiting or granted.
struct Claim {
  ClaimId id = ClaimId::none;
  /// The thread that asked, and the task that it was running.
  ThreadId thread = ThreadId::none;
  TaskInfo task;
  /// When it began to wait, or to hold.
  Instant since;
};

/// The methods throw `std::logic_error` for a claim that is not where the event says.
struct SemaphoreState {
  NameId name = NameId::none;
  /// Fewer than the holders for a while after it is lowered.
  int permits = 0;
  /// Both oldest first.
  std::deque<Claim> holders;
  std::deque<Claim> waiters;

  std::int64_t granted = 0;
  std::int64_t timeouts = 0;
  /// Of the granted claims.
  Duration total_wait{};

  Claim grant(const event::PermitGranted& what, Instant time);
  Claim miss(const event::PermitMissed& what);
  void release(const event::PermitReleased& what);
};

}  // namespace poolscope
