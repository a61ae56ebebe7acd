#include <algorithm>

#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/fork_join/crew.hpp"

// Standing in for blocked workers, and standing down again.
namespace poolscope::detail {

void Crew::begin_blocking(Worker& worker) {
  worker.deque().share();
  const std::scoped_lock lock(mutex_);
  --active_;
  call_up_stand_in();
  if (!keep_one_active() && !allows_saturation_) {
    ++active_;
    throw Rejected("pool " + name_ + " cannot replace a blocked worker: it has " +
                   std::to_string(size_) + " threads and may start no more");
  }
  worker.duty.blocking = true;
  context_.record(event::BlockingDeclared{true});
}

void Crew::end_blocking(Worker& worker) {
  const std::scoped_lock lock(mutex_);
  context_.record(event::BlockingDeclared{false});
  worker.duty.blocking = false;
  ++active_;
  retire_idle_spares();
}

/// A thread that exists already may take the place of any worker that stops.
void Crew::call_up_stand_in() {
  if (active_.load() >= parallelism()) return;
  const auto benched =
      std::ranges::find_if(joiners_, [](auto* each) { return each->duty.benched; });
  if (benched != joiners_.end()) {
    rouse(**benched);
  } else if (!reserve_.empty() && unblocked() < parallelism()) {
    rouse(*reserve_.back());
  }
}

/// Sees that somebody is or soon will be active, with a new spare as the last resort.
bool Crew::keep_one_active() {
  const auto about_to_wake = [](const Worker* joiner) {
    return joiner->is_counted() && joiner->duty.awaiting->is_done();
  };
  if (active_.load() > 0 || std::ranges::any_of(joiners_, about_to_wake) || recruit()) return true;
  if (!reserve_.empty()) {
    rouse(*reserve_.back());
    return true;
  }
  return size_ - parallelism() < max_spares_ && try_start(first_vacancy());
}

/// No thread is started for a parked joiner while another is active, or while joiners can help.
void Crew::replace_blocked() {
  call_up_stand_in();
  if (active_.load() > 0 || dismissed_.load() || available_tasks() == 0) return;
  for (Worker* const worker : workers()) {
    if (active_.load() == 0 && worker->deque().size() > 0) rouse_helper_of(*worker);
  }
  keep_one_active();
}

bool Crew::should_retire(const Worker& worker) const {
  if (dismissed_.load()) return true;
  // While others are blocked, it stays if it is one of the `parallelism` that are not.
  const bool none_blocked = unblocked() + std::ssize(reserve_) == size_;
  return is_surplus(worker) && (none_blocked || unblocked() > parallelism());
}

void Crew::retire_idle_spares() {
  if (size_ <= parallelism()) return;
  for (Worker* const worker : std::vector(idle_)) {
    if (should_retire(*worker)) rouse(*worker);
  }
}

bool Crew::try_retire(Worker& worker) {
  if (!is_surplus(worker) && !dismissed_.load()) return false;
  std::unique_lock lock(mutex_);
  while (should_retire(worker)) {
    if (!worker.duty.is_spare || dismissed_.load()) {
      leave(worker);
      return true;
    }
    enlist(worker, reserve_);
    hand_over();
    lock.unlock();
    sleep(worker, deadline_after(keep_alive_));
    lock.lock();
    if (worker.duty.roused.load()) continue;
    rouse(worker);
    worker.duty.is_spare = false;
  }
  return false;
}

}  // namespace poolscope::detail
