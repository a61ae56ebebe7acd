#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "poolscope/scheduler/flow/feed.hpp"

namespace poolscope {

struct PublisherOptions {
  static constexpr int max_capacity = 1 << 30;

  /// The size of each subscriber's buffer, which is rounded up to a power of two.
  int capacity = 256;
  /// What a trace calls its subscriptions and their tasks.
  std::string name = "publisher";
};

namespace detail {

/// A publisher apart from the type of its items: its subscriptions, and its producers' turns.
class Audience {
 public:
  using Feeds = std::vector<std::shared_ptr<Feed>>;

  /// The right to push. Producers take turns, so every subscriber sees the same order. Unlike a
  /// mutex it may be held while waiting, and subscribing and closing do not need it.
  class Turn {
   public:
    /// Throws `Rejected` if the publisher is closed, and as `Waiters::wait_until`.
    explicit Turn(Audience& audience) : audience_(audience) {
      if (!audience_.try_take_turn()) audience_.await_turn();
      if (audience_.changed_.load()) audience_.refresh();
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { audience_.end_turn(); }

    /// Some of them may have ended.
    [[nodiscard]] const Feeds& feeds() const { return audience_.current_; }
    /// Has the next turn leave out those.
    void note_ended_feed() const { audience_.changed_.store(true); }

   private:
    Audience& audience_;
  };

  /// Throws `std::invalid_argument`.
  Audience(Executor& executor, const PublisherOptions& options);

  [[nodiscard]] const FeedSettings& settings() const { return settings_; }
  /// Starts the feed. If it must be the only one and is not, it fails.
  void add(const std::shared_ptr<Feed>& feed, bool exclusive);
  /// Null for a normal end.
  void close(std::exception_ptr error) noexcept;
  [[nodiscard]] bool is_closed() const { return closed_.load(); }
  [[nodiscard]] Feeds open_feeds() const;

 private:
  bool try_take_turn() {
    const Thread* nobody = nullptr;
    return producer_.compare_exchange_strong(nobody, &Thread::current());
  }
  void await_turn();
  void end_turn() noexcept {
    producer_.store(nullptr);
    waiting_producers_.wake_one();
    if (is_closed()) complete_if_quiet();
  }
  /// Brings `current_` up to date, or ends the turn and throws.
  void refresh();
  void complete_if_quiet() noexcept;
  /// Under the mutex. Returns the old list, so that no item is destroyed there.
  Feeds prune();

  const FeedSettings settings_;
  std::atomic<const Thread*> producer_{nullptr};
  Waiters waiting_producers_;
  /// The turn's copy of `feeds_`.
  Feeds current_;

  // Written under the mutex, except that a turn may raise `changed_`.
  mutable std::mutex mutex_;
  std::atomic<bool> changed_{false};
  std::atomic<bool> closed_{false};
  std::exception_ptr error_;
  Feeds feeds_;
};

}  // namespace detail
}  // namespace poolscope
