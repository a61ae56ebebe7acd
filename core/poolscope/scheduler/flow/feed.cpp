#include "poolscope/scheduler/flow/feed.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "poolscope/runtime/spin.hpp"

namespace poolscope::detail {
namespace {

/// An empty buffer is watched for about as long as ending this task and starting another takes.
constexpr int lingering_pauses = 8;

}  // namespace

Feed::Feed(const FeedSettings& settings)
    : settings_(settings),
      // Task ids are unique in a context, which is all that a subscription's has to be.
      id_(static_cast<SubscriptionId>(settings.context.new_task())) {
  settings_.context.record(
      event::Subscribed{id_, settings_.name, static_cast<int>(settings_.capacity)});
}

void Feed::start() noexcept { dispatch(); }

void Feed::request(std::int64_t count) {
  if (count < 1) {
    return fail(std::make_exception_ptr(std::invalid_argument(
        "a subscriber must request at least 1 item, not " + std::to_string(count))));
  }
  if (!is_open()) return;
  settings_.context.record(event::ItemsRequested{id_, count});
  std::int64_t requested = requested_.load();
  while (!requested_.compare_exchange_weak(
      requested, requested + std::min(count, unbounded_demand - requested))) {
  }
  drain_if_needed();
}

void Feed::cancel() {
  if (!end(FlowEnding::cancelled, nullptr) || !claim_work()) return;
  // There is nothing to signal, so it takes no task. The subscriber may hold the last reference.
  const std::shared_ptr<Feed> self = shared_from_this();
  finish();
}

void Feed::complete() noexcept {
  completing_.store(true);
  drain_if_needed();
}

void Feed::fail(std::exception_ptr error) noexcept {
  if (end(FlowEnding::failed, std::move(error))) drain_if_needed();
}

std::int64_t Feed::lag() const {
  const std::int64_t pushed = pushed_.load();
  return std::max<std::int64_t>(0, pushed - taken_.load());
}

std::int64_t Feed::spare_demand() const {
  const std::int64_t requested = requested_.load();
  return requested == unbounded_demand ? requested : requested - pushed_.load();
}

void Feed::await_room(Instant deadline) {
  settings_.context.record(event::ProducerStalled{id_, true});
  Outcome<bool> outcome;
  auto wait = [&] {
    return producer_.wait_until(deadline, [this] { return has_room() || !is_open(); });
  };
  outcome.capture(wait);
  settings_.context.record(event::ProducerStalled{id_, false});
  outcome.take();
}

void Feed::note_drop() const { settings_.context.record(event::ItemDropped{id_}); }

bool Feed::end(FlowEnding ending, std::exception_ptr error) noexcept {
  if (State open = State::open; !state_.compare_exchange_strong(open, State::ending)) return false;
  ending_ = ending;
  error_ = std::move(error);
  state_.store(State::ended);
  producer_.wake_one();
  return true;
}

std::int64_t Feed::deliverable() const {
  return std::min(pushed_.load(), requested_.load()) - taken_.load();
}

bool Feed::is_exhausted() const { return completing_.load() && pushed_.load() == taken_.load(); }

bool Feed::claim_work() {
  if (draining_.load()) return false;
  const State state = state_.load();
  const bool has_work =
      state == State::open ? deliverable() > 0 || is_exhausted() : state == State::ended;
  return has_work && !draining_.exchange(true);
}

void Feed::drain_if_needed() noexcept {
  if (claim_work()) dispatch();
}

void Feed::dispatch() noexcept {
  const std::shared_ptr<Feed> self = shared_from_this();
  try {
    settings_.executor.execute([self] { self->drain(); }, {.label = {settings_.name}});
  } catch (...) {
    // No other thread will tell the subscriber.
    end(FlowEnding::failed, std::current_exception());
    drain();
  }
}

void Feed::drain() noexcept {
  do {
    try {
      if (!std::exchange(greeted_, true)) greet();
      deliver_all();
    } catch (...) {
      if (!end(FlowEnding::failed, std::current_exception())) {
        settings_.context.report_uncaught(std::current_exception());
      }
    }
    if (is_exhausted()) end(FlowEnding::completed, nullptr);
    if (state_.load() == State::ended) return finish();
    draining_.store(false);
  } while (claim_work());
}

void Feed::deliver_all() {
  const int patience = settings_.context.runtime().is_virtual() ? 0 : lingering_pauses;
  Backoff backoff;
  for (int pauses = 0; is_open();) {
    if (const std::int64_t count = deliverable(); count > 0) {
      deliver(count);
      backoff = {};
      pauses = 0;
    } else if (pauses++ < patience && requested_.load() > taken()) {
      backoff.pause();
    } else {
      return;
    }
  }
}

void Feed::finish() noexcept {
  settings_.context.record(event::SubscriptionEnded{id_, ending_});
  try {
    dismiss(ending_, error_);
  } catch (...) {
    settings_.context.report_uncaught(std::current_exception());
  }
}

}  // namespace poolscope::detail
