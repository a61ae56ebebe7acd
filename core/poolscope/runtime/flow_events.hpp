#pragma once

#include <cstdint>

#include "poolscope/runtime/vocabulary.hpp"

namespace poolscope {

enum class SubscriptionId : std::uint64_t { none };
enum class FlowEnding : std::uint8_t { completed, failed, cancelled };

// The events of reactive streams. One that races with `SubscriptionEnded` may come after it.
namespace event {

struct Subscribed {
  SubscriptionId subscription;
  /// The publisher's.
  NameId name;
  int capacity;
};
struct ItemsRequested {
  SubscriptionId subscription;
  std::int64_t count;
};
struct ItemBuffered {
  SubscriptionId subscription;
};
/// This thread takes the oldest item from the buffer, and gives it to the subscriber.
struct ItemDelivered {
  SubscriptionId subscription;
};
/// An offered item found the buffer full.
struct ItemDropped {
  SubscriptionId subscription;
};
/// This thread starts, or stops, waiting for room in the buffer.
struct ProducerStalled {
  SubscriptionId subscription;
  bool stalled;
};
struct SubscriptionEnded {
  SubscriptionId subscription;
  FlowEnding ending;
};

}  // namespace event
}  // namespace poolscope
