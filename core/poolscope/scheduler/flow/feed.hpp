#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>

#include "poolscope/runtime/platform.hpp"
#include "poolscope/scheduler/executor.hpp"
#include "poolscope/scheduler/flow/flow.hpp"
#include "poolscope/scheduler/flow/waiters.hpp"

namespace poolscope::detail {

/// What the subscriptions of one publisher have in common.
struct FeedSettings {
  Context& context;
  Executor& executor;
  NameId name;
  /// A power of two.
  std::int64_t capacity;
};

/// One subscription, apart from the type of its items: a ring with one producer at a time, and one
/// task at a time that empties it into the subscriber. Its counters only grow.
///
/// No signal is lost because both sides write before they read. Whoever makes work then reads
/// `draining_`; the task lowers `draining_` and then looks for work once more.
class Feed : public Subscription, public std::enable_shared_from_this<Feed> {
 public:
  /// Sends `on_subscribe`. Nothing is signalled before this.
  void start() noexcept;
  void request(std::int64_t count) final;
  void cancel() final;
  /// Signals completion after the last item. Nothing may be pushed from now on.
  void complete() noexcept;
  /// Signals the error ahead of the buffered items.
  void fail(std::exception_ptr error) noexcept;

  [[nodiscard]] bool is_open() const { return state_.load() == State::open; }
  /// The items in the buffer.
  [[nodiscard]] std::int64_t lag() const;
  /// What has been requested and not yet pushed: negative if more is buffered than wanted.
  [[nodiscard]] std::int64_t spare_demand() const;

  // For the producer.

  [[nodiscard]] bool has_room() {
    const std::int64_t pushed = pushed_.load(std::memory_order_relaxed);
    if (pushed == room_until_) room_until_ = taken_.load() + settings_.capacity;
    return pushed < room_until_;
  }
  /// Ends early if the subscription does. Throws as `Waiters::wait_until`.
  void await_room(Instant deadline);
  void note_drop() const;

 protected:
  explicit Feed(const FeedSettings& settings);

  [[nodiscard]] std::size_t slot_of(std::int64_t number) const {
    return static_cast<std::size_t>(number & (settings_.capacity - 1));
  }
  [[nodiscard]] std::size_t capacity() const {
    return static_cast<std::size_t>(settings_.capacity);
  }
  [[nodiscard]] std::int64_t pushed() const { return pushed_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::int64_t taken() const { return taken_.load(std::memory_order_relaxed); }

  /// The producer has filled the next slot.
  void note_push() noexcept {
    if (id_ != SubscriptionId::none) settings_.context.record(event::ItemBuffered{id_});
    pushed_.store(pushed() + 1);
    if (!draining_.load()) drain_if_needed();
  }
  /// The task has emptied the oldest slot.
  void note_take() {
    if (id_ != SubscriptionId::none) settings_.context.record(event::ItemDelivered{id_});
    taken_.store(taken() + 1);
    producer_.wake_one();
  }

  // The signals, which the task alone sends.
  virtual void greet() = 0;
  /// Delivers that many items, or fewer if the subscription ends.
  virtual void deliver(std::int64_t count) = 0;
  /// Lets go of the subscriber, after telling it why unless it has cancelled.
  virtual void dismiss(FlowEnding ending, const std::exception_ptr& error) = 0;

 private:
  enum class State : std::uint8_t { open, ending, ended };

  /// Returns false if another ending came first.
  bool end(FlowEnding ending, std::exception_ptr error) noexcept;
  [[nodiscard]] std::int64_t deliverable() const;
  [[nodiscard]] bool is_exhausted() const;
  /// Returns whether there is work and the caller has become the one to see it done.
  bool claim_work();
  void drain_if_needed() noexcept;
  void dispatch() noexcept;
  void drain() noexcept;
  void deliver_all();
  void finish() noexcept;

  const FeedSettings settings_;
  /// `none` if nothing is recorded.
  const SubscriptionId id_;
  std::atomic<State> state_{State::open};
  std::atomic<bool> completing_{false};
  /// Stays up after the last signal.
  std::atomic<bool> draining_{true};
  bool greeted_ = false;
  FlowEnding ending_ = FlowEnding::completed;
  std::exception_ptr error_;
  Waiters producer_;

  alignas(platform::cache_line) std::atomic<std::int64_t> pushed_{0};
  std::int64_t room_until_ = 0;

  alignas(platform::cache_line) std::atomic<std::int64_t> taken_{0};
  std::atomic<std::int64_t> requested_{0};
};

template <class T>
class TypedFeed final : public Feed {
 public:
  TypedFeed(const FeedSettings& settings, std::shared_ptr<Subscriber<T>> subscriber)
      : Feed(settings),
        slots_(std::allocator<T>().allocate(capacity())),
        weak_subscriber_(subscriber),
        subscriber_(std::move(subscriber)) {}
  ~TypedFeed() override {
    for (std::int64_t number = taken(); number < pushed(); ++number) {
      std::destroy_at(slots_ + slot_of(number));
    }
    std::allocator<T>().deallocate(slots_, capacity());
  }

  /// For the producer, once it `has_room`.
  template <class Item>
  void push(Item&& item) {
    std::construct_at(slots_ + slot_of(pushed()), std::forward<Item>(item));
    note_push();
  }

  /// Null once the subscriber is gone.
  [[nodiscard]] std::shared_ptr<Subscriber<T>> subscriber() const {
    return weak_subscriber_.lock();
  }

 private:
  void greet() override { subscriber_->on_subscribe(shared_from_this()); }

  void deliver(std::int64_t count) override {
    for (; count > 0 && is_open(); --count) {
      T* const slot = slots_ + slot_of(taken());
      T item = std::move(*slot);
      std::destroy_at(slot);
      note_take();
      subscriber_->on_next(std::move(item));
    }
  }

  void dismiss(FlowEnding ending, const std::exception_ptr& error) override {
    const std::shared_ptr<Subscriber<T>> subscriber = std::move(subscriber_);
    if (ending == FlowEnding::completed) subscriber->on_complete();
    if (ending == FlowEnding::failed) subscriber->on_error(error);
  }

  alignas(platform::cache_line) T* const slots_;
  const std::weak_ptr<Subscriber<T>> weak_subscriber_;
  std::shared_ptr<Subscriber<T>> subscriber_;
};

}  // namespace poolscope::detail
