#include "poolscope/scheduler/semaphore.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace poolscope {
namespace {

void check_permits(int permits) {
  if (permits >= 0) return;
  throw std::invalid_argument("permits must not be negative, but is " + std::to_string(permits));
}

}  // namespace

void Permit::release() noexcept {
  if (semaphore_ != nullptr) std::exchange(semaphore_, nullptr)->release(claim_);
}

Semaphore::Semaphore(int permits, std::string_view name) : context_(Context::current()) {
  check_permits(permits);
  id_ = context_.open_semaphore(name);
  set_permits(permits);
}

void Semaphore::set_permits(int permits) {
  check_permits(permits);
  Lock lock(mutex_);
  permits_ = permits;
  context_.record(event::PermitsChanged{id_, permits});
  grant(lock);
}

int Semaphore::available() const {
  const Lock lock(mutex_);
  return std::max(0, permits_ - held_);
}

std::int64_t Semaphore::waiting() const {
  const Lock lock(mutex_);
  return std::ssize(waiters_);
}

std::optional<Permit> Semaphore::acquire_until(Instant deadline) {
  detail::throw_if_interrupted();
  detail::Completion granted;
  const ClaimId claim = request({.granted = &granted});
  // A grant is made under the mutex, so one that comes as the wait ends makes `withdraw` fail.
  try {
    if (!granted.wait_until(deadline, detail::Interruption::throws, {WaitReason::permit}) &&
        withdraw(claim, true)) {
      return std::nullopt;
    }
  } catch (...) {
    if (!withdraw(claim, false)) release(claim);
    throw;
  }
  return Permit(*this, claim);
}

ClaimId Semaphore::acquire_then(std::function<void(Permit)> on_granted) {
  if (!on_granted) throw std::invalid_argument("acquire_then needs a function to call");
  return request({.on_granted = std::move(on_granted)});
}

ClaimId Semaphore::request(Waiter waiter) {
  Lock lock(mutex_);
  const ClaimId claim{++claims_};
  waiter.since = context_.runtime().now();
  waiters_.emplace_hint(waiters_.end(), claim, std::move(waiter));
  context_.record(event::PermitRequested{claim, id_});
  grant(lock);
  return claim;
}

bool Semaphore::withdraw(ClaimId claim, bool timed_out) {
  Lock lock(mutex_);
  const auto node = waiters_.extract(claim);
  if (!node) return false;
  const Duration waited = context_.runtime().now() - node.mapped().since;
  context_.record(event::PermitMissed{claim, waited, id_, timed_out});
  // The waiter's function may own a permit, so it is destroyed without the mutex.
  lock.unlock();
  return true;
}

void Semaphore::release(ClaimId claim) noexcept {
  Lock lock(mutex_);
  --held_;
  context_.record(event::PermitReleased{claim, id_});
  grant(lock);
}

/// Hands out the free permits, and releases the lock.
void Semaphore::grant(Lock& lock) noexcept {
  const Context& context = context_;
  std::vector<std::pair<Permit, std::function<void(Permit)>>> calls;
  for (; held_ < permits_ && !waiters_.empty(); waiters_.erase(waiters_.begin())) {
    auto& [claim, waiter] = *waiters_.begin();
    ++held_;
    context.record(event::PermitGranted{claim, context.runtime().now() - waiter.since, id_});
    if (waiter.granted != nullptr) {
      waiter.granted->complete();
    } else {
      calls.emplace_back(Permit(*this, claim), std::move(waiter.on_granted));
    }
  }
  lock.unlock();
  for (auto& [permit, on_granted] : calls) {
    try {
      on_granted(std::move(permit));
    } catch (...) {
      context.report_uncaught(std::current_exception());
    }
  }
}

}  // namespace poolscope
