#include "poolscope/trace/semaphore_state.hpp"

#include <algorithm>
#include <stdexcept>

namespace poolscope {
namespace {

/// Claims are made and granted in the order of their ids, so both lists are sorted.
Claim take(std::deque<Claim>& claims, ClaimId id) {
  const auto found = std::ranges::lower_bound(claims, id, {}, &Claim::id);
  if (found == claims.end() || found->id != id) {
    throw std::logic_error("a permit's event names a claim that is not there");
  }
  const Claim claim = *found;
  claims.erase(found);
  return claim;
}

}  // namespace

Claim SemaphoreState::grant(const event::PermitGranted& what, Instant time) {
  Claim& claim = holders.emplace_back(take(waiters, what.claim));
  claim.since = time;
  ++granted;
  total_wait += what.waited;
  return claim;
}

Claim SemaphoreState::miss(const event::PermitMissed& what) {
  if (what.timed_out) ++timeouts;
  return take(waiters, what.claim);
}

void SemaphoreState::release(const event::PermitReleased& what) { take(holders, what.claim); }

}  // namespace poolscope
