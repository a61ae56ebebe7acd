#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "poolscope/scheduler/completion.hpp"

namespace poolscope {

class Semaphore;

/// Gives its permit back when it is destroyed, on any thread.
class [[nodiscard]] Permit {
 public:
  Permit(Permit&& other) noexcept
      : semaphore_(std::exchange(other.semaphore_, nullptr)), claim_(other.claim_) {}
  Permit& operator=(Permit other) noexcept {
    std::swap(semaphore_, other.semaphore_);
    std::swap(claim_, other.claim_);
    return *this;
  }
  ~Permit() { release(); }

  /// Gives it back early. A second call does nothing.
  void release() noexcept;

 private:
  friend Semaphore;
  Permit(Semaphore& semaphore, ClaimId claim) : semaphore_(&semaphore), claim_(claim) {}

  Semaphore* semaphore_;
  ClaimId claim_;
};

/// A fair semaphore: permits go to those who ask in the order of asking. It is a connection pool,
/// or with one permit a lock. It must outlive its permits and its waiters.
class Semaphore {
 public:
  /// Throws `std::invalid_argument`.
  explicit Semaphore(int permits, std::string_view name = "semaphore");
  Semaphore(const Semaphore&) = delete;
  Semaphore& operator=(const Semaphore&) = delete;

  /// Throws `Interrupted` or `Aborted`.
  Permit acquire() { return *acquire_until(never); }
  /// Gives none if none comes in time. Throws `Interrupted` or `Aborted`.
  [[nodiscard]] std::optional<Permit> try_acquire(Duration timeout = Duration::zero()) {
    return acquire_until(detail::deadline_after(timeout));
  }

  /// Waits its turn without holding a thread. `on_granted` runs on whichever thread finds or makes
  /// the permit free, so it should do no more than hand the work to an executor.
  ClaimId acquire_then(std::function<void(Permit)> on_granted);
  /// Ends such a wait as timed out. Returns false if it is already over.
  bool give_up(ClaimId claim) { return withdraw(claim, true); }
  /// The same for a wait that is no longer wanted, which does not count as a time-out.
  bool abandon(ClaimId claim) { return withdraw(claim, false); }

  /// Holders keep their permits when it is lowered. Throws `std::invalid_argument`.
  void set_permits(int permits);
  [[nodiscard]] int available() const;
  [[nodiscard]] std::int64_t waiting() const;

 private:
  friend Permit;
  using Lock = std::unique_lock<std::mutex>;

  /// A thread waits for `granted`; a wait without one has `on_granted`.
  struct Waiter {
    detail::Completion* granted = nullptr;
    std::function<void(Permit)> on_granted;
    Instant since;
  };

  std::optional<Permit> acquire_until(Instant deadline);
  ClaimId request(Waiter waiter);
  bool withdraw(ClaimId claim, bool timed_out);
  void release(ClaimId claim) noexcept;
  void grant(Lock& lock) noexcept;

  Context& context_;
  SemaphoreId id_ = SemaphoreId::none;
  mutable std::mutex mutex_;
  int permits_ = 0;
  int held_ = 0;
  std::uint64_t claims_ = 0;
  std::map<ClaimId, Waiter> waiters_;
};

}  // namespace poolscope
