#include "poolscope/scheduler/flow/audience.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <stdexcept>

namespace poolscope::detail {
namespace {

std::int64_t rounded_capacity(int capacity) {
  if (capacity >= 1 && capacity <= PublisherOptions::max_capacity) {
    return std::bit_ceil(static_cast<unsigned>(capacity));
  }
  throw std::invalid_argument("a buffer's capacity must be from 1 to " +
                              std::to_string(PublisherOptions::max_capacity) + ", not " +
                              std::to_string(capacity));
}

}  // namespace

Audience::Audience(Executor& executor, const PublisherOptions& options)
    : settings_{Context::current(), executor, Context::current().intern(options.name),
                rounded_capacity(options.capacity)} {}

void Audience::add(const std::shared_ptr<Feed>& feed, bool exclusive) {
  Feeds ended;
  {
    // A feed that has not started signals nothing, so no subscriber runs under the mutex.
    const std::scoped_lock lock(mutex_);
    if (error_) {
      feed->fail(error_);
    } else if (is_closed()) {
      feed->complete();
    } else if (exclusive && std::ranges::any_of(feeds_, &Feed::is_open)) {
      feed->fail(std::make_exception_ptr(
          std::logic_error("items that cannot be copied can go to only one subscriber")));
    } else {
      // Pruning only when the list would grow keeps the cost of subscribing constant.
      if (feeds_.size() == feeds_.capacity()) ended = prune();
      feeds_.push_back(feed);
      changed_.store(true);
    }
  }
  feed->start();
}

void Audience::close(std::exception_ptr error) noexcept {
  {
    const std::scoped_lock lock(mutex_);
    if (is_closed()) return;
    error_ = error;
    changed_.store(true);
    closed_.store(true);
  }
  if (!error) return complete_if_quiet();
  for (const auto& feed : open_feeds()) feed->fail(error);
}

/// A turn that began before the closing may still push, so the last one to end calls this again.
void Audience::complete_if_quiet() noexcept {
  if (error_ || producer_.load() != nullptr) return;
  for (const auto& feed : open_feeds()) feed->complete();
}

Audience::Feeds Audience::open_feeds() const {
  Feeds open;
  const std::scoped_lock lock(mutex_);
  std::ranges::copy_if(feeds_, std::back_inserter(open), &Feed::is_open);
  return open;
}

void Audience::await_turn() {
  if (producer_.load() == &Thread::current()) {
    throw std::logic_error("a publisher cannot be given an item while it is handing out another");
  }
  waiting_producers_.wait_until(never,
                                [this] { return producer_.load() == nullptr && try_take_turn(); });
}

void Audience::refresh() {
  try {
    const Feeds outdated = std::move(current_);
    Feeds ended;
    const std::scoped_lock lock(mutex_);
    if (is_closed()) throw Rejected("the publisher is closed");
    ended = prune();
    current_ = feeds_;
    changed_.store(false);
  } catch (...) {
    end_turn();
    throw;
  }
}

Audience::Feeds Audience::prune() {
  Feeds before = feeds_;
  std::erase_if(feeds_, [](const auto& feed) { return !feed->is_open(); });
  return before;
}

}  // namespace poolscope::detail
