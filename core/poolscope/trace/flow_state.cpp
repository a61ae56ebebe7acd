#include "poolscope/trace/flow_state.hpp"

#include <algorithm>
#include <stdexcept>

namespace poolscope {

void FlowState::count(SubscriptionState& state, const event::ItemsRequested& what) {
  state.demand += std::min(what.count, SubscriptionState::unbounded - state.demand);
}

void FlowState::count(SubscriptionState& state, const event::ItemBuffered& /*what*/) {
  if (state.buffered == state.capacity) throw std::logic_error("an item enters a full buffer");
  ++state.buffered;
}

void FlowState::count(SubscriptionState& state, const event::ItemDelivered& /*what*/) {
  if (state.buffered == 0) throw std::logic_error("an item leaves an empty buffer");
  if (state.demand == 0) throw std::logic_error("an item is delivered without demand");
  --state.buffered;
  if (state.demand != SubscriptionState::unbounded) --state.demand;
  ++state.delivered;
}

void FlowState::count(SubscriptionState& state, const event::ItemDropped& /*what*/) {
  ++state.dropped;
}

}  // namespace poolscope
