#include "poolscope/scheduler/completion.hpp"

#include <algorithm>
#include <bit>

#include "poolscope/runtime/spin.hpp"

namespace poolscope::detail {

std::uintptr_t Completion::replace(std::uintptr_t value) noexcept {
  for (Backoff backoff;; backoff.pause()) {
    std::uintptr_t word = word_.load(std::memory_order_acquire);
    if (word == done) return done;
    if (word != locked && word_.compare_exchange_strong(word, value)) return word;
  }
}

Completion::Watch* Completion::watches(std::uintptr_t word) noexcept {
  return word > locked ? std::bit_cast<Watch*>(word) : nullptr;
}

bool Completion::complete() noexcept {
  const std::uintptr_t word = replace(done);
  for (Watch* watch = watches(word); watch != nullptr;) {
    const std::shared_ptr<Thread> thread = std::move(watch->thread_);
    // The watch may be gone as soon as it is unlinked.
    std::exchange(watch, watch->next_)->linked_.store(false, std::memory_order_release);
    thread->unpark();
  }
  return word != abandoned;
}

bool Completion::abandon() noexcept { return replace(abandoned) != done; }

bool Completion::wait_until(Instant deadline, Interruption interruption,
                            const event::Blocked& why) {
  if (is_done()) return true;
  const Runtime& runtime = Context::current().runtime();
  event::Blocked wait = why;
  if (deadline != never) wait.planned = std::max(deadline - runtime.now(), Duration(1));
  const BlockedScope blocked(wait);
  if (deadline == never && !runtime.is_virtual()) {
    for (Backoff backoff; !backoff.exhausted(); backoff.pause()) {
      if (interruption == Interruption::throws) throw_if_interrupted();
      if (is_done()) return true;
    }
  }
  const Watch watch(*this);
  return park_until(deadline, interruption, [this] { return is_done(); });
}

Completion::Watch::Watch(Completion& completion)
    : completion_(completion), thread_(Thread::current().shared_from_this()) {
  const std::uintptr_t word = completion_.replace(locked);
  if (word == done) return;
  next_ = watches(word);
  linked_.store(true, std::memory_order_relaxed);
  completion_.word_.store(std::bit_cast<std::uintptr_t>(this), std::memory_order_release);
}

Completion::Watch::~Watch() {
  const std::uintptr_t word = completion_.replace(locked);
  if (word == done) {
    for (Backoff backoff; linked_.load(std::memory_order_acquire);) backoff.pause();
    return;
  }
  Watch* first = watches(word);
  Watch** link = &first;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
  completion_.word_.store(std::bit_cast<std::uintptr_t>(first), std::memory_order_release);
}

}  // namespace poolscope::detail
