#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <map>

#include "poolscope/runtime/flow_events.hpp"

namespace poolscope {

struct SubscriptionState {
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

  /// The publisher's.
  NameId name = NameId::none;
  int capacity = 0;
  int buffered = 0;
  /// Requested and not yet delivered.
  std::int64_t demand = 0;
  std::int64_t delivered = 0;
  std::int64_t dropped = 0;
  /// The producer that waits for room in the buffer.
  ThreadId stalled = ThreadId::none;
};

template <class What>
concept FlowEvent = std::same_as<decltype(What::subscription), SubscriptionId>;

/// The open subscriptions of a trace. `apply` throws `std::logic_error` for an item that overfills
/// a buffer, or that is delivered without demand or from an empty buffer.
class FlowState {
 public:
  [[nodiscard]] const std::map<SubscriptionId, SubscriptionState>& subscriptions() const {
    return open_;
  }

  void apply(const event::Subscribed& what, ThreadId /*thread*/) {
    open_[what.subscription] = {what.name, what.capacity};
  }
  void apply(const event::SubscriptionEnded& what, ThreadId /*thread*/) {
    open_.erase(what.subscription);
  }
  void apply(const event::ProducerStalled& what, ThreadId thread) {
    if (auto* const state = find(what)) state->stalled = what.stalled ? thread : ThreadId::none;
  }
  template <FlowEvent What>
  void apply(const What& what, ThreadId /*thread*/) {
    if (auto* const state = find(what)) count(*state, what);
  }

 private:
  SubscriptionState* find(const FlowEvent auto& what) {
    const auto found = open_.find(what.subscription);
    return found == open_.end() ? nullptr : &found->second;
  }

  static void count(SubscriptionState& state, const event::ItemsRequested& what);
  static void count(SubscriptionState& state, const event::ItemBuffered& what);
  static void count(SubscriptionState& state, const event::ItemDelivered& what);
  static void count(SubscriptionState& state, const event::ItemDropped& what);

  std::map<SubscriptionId, SubscriptionState> open_;
};

}  // namespace poolscope
