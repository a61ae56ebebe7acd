#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "poolscope/scheduler/compose/copyable.hpp"
#include "poolscope/scheduler/flow/audience.hpp"
#include "poolscope/scheduler/fork_join_pool.hpp"

namespace poolscope {

struct OfferResult {
  /// How many subscribers had no room for the item.
  int dropped = 0;
  /// The items in the fullest buffer afterwards.
  std::int64_t lag = 0;

  bool operator==(const OfferResult&) const = default;
};

/// Hands each item to all of its present subscribers, through a bounded buffer for each, which a
/// task on the executor empties. Any thread may call any method. The executor must outlive the
/// subscriptions; they may outlive the publisher.
template <class T>
class SubmissionPublisher final : public Publisher<T> {
 public:
  /// Is told of a subscriber with no room for the item, and returns whether to try it once more.
  using OnDrop = std::function<bool(Subscriber<T>&, const T&)>;

  /// Throws `std::invalid_argument`.
  explicit SubmissionPublisher(Executor& executor = ForkJoinPool::common(),
                               const PublisherOptions& options = {})
      : audience_(executor, options) {}
  ~SubmissionPublisher() override { close(); }

  /// The subscriber gets the items from now on. If `T` cannot be copied, a second one at a time
  /// gets `std::logic_error`. A subscription whose task is rejected fails with that exception.
  void subscribe(std::shared_ptr<Subscriber<T>> subscriber) override {
    if (!subscriber) throw std::invalid_argument("a subscriber must not be null");
    audience_.add(std::make_shared<Feed>(audience_.settings(), std::move(subscriber)),
                  !detail::is_copyable<T>);
  }

  /// Waits, as managed blocking, until every subscriber has had room for the item. Throws
  /// `Rejected` once closed. After `Interrupted` or `Aborted`, some subscribers may have the item.
  void submit(T item) {
    const detail::Audience::Turn turn(audience_);
    distribute(turn, item, never, nullptr);
  }

  /// Drops the item for each subscriber that has no room within the time-out. Producers take turns,
  /// so it still waits for one that is blocked in `submit`.
  OfferResult offer(T item, Duration timeout = {}, const OnDrop& on_drop = {}) {
    const detail::Audience::Turn turn(audience_);
    std::optional<Instant> deadline;
    if (timeout > Duration::zero()) deadline = detail::deadline_after(timeout);
    const int dropped = distribute(turn, item, deadline, on_drop ? &on_drop : nullptr);
    return {dropped, max_lag(turn.feeds())};
  }
  OfferResult offer(T item, const OnDrop& on_drop) { return offer(std::move(item), {}, on_drop); }

  /// Each subscriber gets `on_complete` after its buffered items. It does not wait.
  void close() noexcept { audience_.close(nullptr); }
  /// Each subscriber gets `on_error` instead of its buffered items.
  void close(std::exception_ptr error) {
    if (!error) throw std::invalid_argument("a publisher cannot fail without an exception");
    audience_.close(std::move(error));
  }

  [[nodiscard]] bool is_closed() const { return audience_.is_closed(); }
  [[nodiscard]] std::int64_t capacity() const { return audience_.settings().capacity; }
  [[nodiscard]] std::size_t subscriber_count() const { return audience_.open_feeds().size(); }
  /// The items in the fullest buffer.
  [[nodiscard]] std::int64_t max_lag() const { return max_lag(audience_.open_feeds()); }
  /// How many more items every subscriber has already requested; 0 with no subscriber, and negative
  /// if one has more in its buffer than it wants.
  [[nodiscard]] std::int64_t min_demand() const {
    const detail::Audience::Feeds feeds = audience_.open_feeds();
    std::int64_t demand = feeds.empty() ? 0 : unbounded_demand;
    for (const auto& feed : feeds) demand = std::min(demand, feed->spare_demand());
    return demand;
  }

 private:
  using Feed = detail::TypedFeed<T>;

  static std::int64_t max_lag(const detail::Audience::Feeds& feeds) {
    std::int64_t lag = 0;
    for (const auto& feed : feeds) lag = std::max(lag, feed->is_open() ? feed->lag() : 0);
    return lag;
  }

  static void push(Feed& feed, T& item, bool is_last) {
    if constexpr (detail::is_copyable<T>) {
      if (!is_last) return feed.push(std::as_const(item));
    }
    feed.push(std::move(item));
  }

  /// Serves those with room first, then waits for the others. Returns how many went without.
  static int distribute(const detail::Audience::Turn& turn, T& item,
                        std::optional<Instant> deadline, const OnDrop* on_drop) {
    // Usually one subscriber at most is full, and that takes no allocation.
    Feed* first_full = nullptr;
    std::vector<Feed*> also_full;
    for (const auto& each : turn.feeds()) {
      Feed& feed = static_cast<Feed&>(*each);
      if (!feed.is_open()) {
        turn.note_ended_feed();
      } else if (feed.has_room()) {
        push(feed, item, first_full == nullptr && &each == &turn.feeds().back());
      } else if (first_full == nullptr) {
        first_full = &feed;
      } else {
        also_full.push_back(&feed);
      }
    }
    if (first_full == nullptr) return 0;

    const auto retry = [&](Feed& feed, bool is_last) {
      if (deadline) feed.await_room(*deadline);
      const Fate fate = judge(feed, item, on_drop);
      if (fate == Fate::buffered) push(feed, item, is_last);
      if (fate == Fate::dropped) feed.note_drop();
      return fate == Fate::dropped ? 1 : 0;
    };
    int dropped = retry(*first_full, also_full.empty());
    for (Feed* const feed : also_full) dropped += retry(*feed, feed == also_full.back());
    return dropped;
  }

  enum class Fate : std::uint8_t { buffered, dropped, unwanted };

  static Fate judge(Feed& feed, const T& item, const OnDrop* on_drop) {
    if (!feed.is_open()) return Fate::unwanted;
    if (feed.has_room()) return Fate::buffered;
    const auto subscriber = on_drop != nullptr ? feed.subscriber() : nullptr;
    const bool retry = subscriber && (*on_drop)(*subscriber, item);
    return retry && feed.has_room() ? Fate::buffered : Fate::dropped;
  }

  detail::Audience audience_;
};

}  // namespace poolscope
