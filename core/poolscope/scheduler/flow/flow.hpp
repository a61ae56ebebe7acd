#pragma once

#include <cstdint>
#include <exception>
#include <limits>
#include <memory>

// The interfaces of Reactive Streams, as in java.util.concurrent.Flow.
namespace poolscope {

/// Demand that is never used up.
inline constexpr std::int64_t unbounded_demand = std::numeric_limits<std::int64_t>::max();

/// A subscriber's line back to its publisher. Any thread may use it, also from inside a signal.
class Subscription {
 public:
  virtual ~Subscription() = default;

  /// Adds to the demand. A count below 1 ends the subscription with `std::invalid_argument`.
  virtual void request(std::int64_t count) = 0;
  /// Ends the subscription, with no further signal. An item that is on its way may still arrive.
  virtual void cancel() = 0;
};

/// Gets one signal at a time: `on_subscribe`, no more items than it has requested, and at most one
/// of `on_error` and `on_complete`. Its publisher keeps it alive until then, so one that will never
/// request again must cancel.
template <class T>
class Subscriber {
 public:
  virtual ~Subscriber() = default;

  /// An exception from this or from `on_next` ends the subscription, and goes to `on_error`.
  virtual void on_subscribe(std::shared_ptr<Subscription> subscription) = 0;
  virtual void on_next(T item) = 0;
  /// An exception from this or from `on_complete` goes to the context's `on_uncaught`.
  virtual void on_error(std::exception_ptr error) = 0;
  virtual void on_complete() = 0;
};

template <class T>
class Publisher {
 public:
  virtual ~Publisher() = default;

  virtual void subscribe(std::shared_ptr<Subscriber<T>> subscriber) = 0;
};

template <class In, class Out>
class Processor : public Subscriber<In>, public Publisher<Out> {};

}  // namespace poolscope
