#include <algorithm>

#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/fork_join/crew.hpp"

// Parking and waking the crew. crew.cpp has the starting, resizing and ending.
namespace poolscope::detail {

void Crew::publish() {
  std::uint64_t bits = 0;
  for (const Worker* const joiner : joiners_) {
    if (joiner->duty.may_steal) bits |= joiner->bit();
  }
  if (bits != joiner_bits_.load()) joiner_bits_.store(bits);
  const bool wanted = !idle_.empty() || has_vacancy();
  if (wanted != wanted_.load()) wanted_.store(wanted);
}

bool Crew::has_vacancy() const {
  return first_vacancy() < parallelism() && !start_failed_ && !dismissed_.load();
}

void Crew::rouse(Worker& worker) {
  std::vector<Worker*>& sleepers = *worker.duty.sleepers;
  sleepers.erase(std::find(sleepers.rbegin(), sleepers.rend(), &worker).base() - 1);
  worker.duty.awaiting = nullptr;
  if (worker.is_counted()) ++active_;
  publish();
  const std::shared_ptr<Thread> sleeper = std::move(worker.duty.sleeper);
  worker.duty.roused.store(true);
  if (sleeper.get() != &Thread::current()) sleeper->unpark();
}

void Crew::enlist(Worker& worker, std::vector<Worker*>& sleepers) {
  worker.duty.sleeper = Thread::current().shared_from_this();
  worker.duty.roused.store(false);
  sleepers.push_back(&worker);
  worker.duty.sleepers = &sleepers;
  if (worker.is_counted()) --active_;
  publish();
}

void Crew::rouse_self(Worker& worker) {
  if (worker.duty.roused.load()) return;
  const std::scoped_lock lock(mutex_);
  if (!worker.duty.roused.load()) rouse(worker);
}

bool Crew::try_start(int index) {
  try {
    start_worker(index);
    return true;
  } catch (const ThreadStartError&) {
    start_failed_ = true;
    publish();
    return false;
  }
}

/// Wakes the most recently idle worker, or else fills a vacancy.
bool Crew::recruit() {
  if (idle_.empty()) return has_vacancy() && try_start(first_vacancy());
  rouse(*idle_.back());
  return true;
}

void Crew::offer_fork(const Worker& forker) {
  const std::scoped_lock lock(mutex_);
  if (!recruit()) rouse_helper_of(forker);
}

void Crew::rouse_helper_of(const Worker& forker) {
  // One that was robbed before stealing was turned off would find nothing, and call itself again.
  if (rules().steal == StealPolicy::off) return;
  const auto helper = std::ranges::find_if(joiners_, [&](const Worker* joiner) {
    return joiner != &forker && joiner->duty.may_steal && joiner->may_help(forker);
  });
  if (helper != joiners_.end()) rouse(**helper);
}

/// Owners learn of vacancies and new settings as they would of a sleeper.
void Crew::offer_all_work() {
  bool needs_fence = false;
  for (Worker* const worker : workers()) needs_fence |= worker->deque().alert();
  if (needs_fence) NativeSync::heavy_fence();
  for (std::int64_t left = available_tasks(); left > 0 && recruit();) --left;
}

std::int64_t Crew::available_tasks() {
  std::int64_t tasks = submissions_.size();
  if (rules().steal == StealPolicy::off) return tasks;
  for (Worker* const worker : workers()) tasks += worker->deque().size();
  return tasks;
}

bool Crew::sees_stealable(const Worker& sleeper, bool as_joiner) {
  if (rules().steal == StealPolicy::off) return false;
  const auto is_victim = [&](const Worker* other) {
    return other != &sleeper && (!as_joiner || sleeper.may_help(*other));
  };
  if (sleeper.may_bias()) {
    bool needs_fence = false;
    for (Worker* const other : workers()) needs_fence |= is_victim(other) && other->deque().alert();
    if (needs_fence) NativeSync::heavy_fence();
  }
  // Fibers cannot be caught in mid-steal, so for them the hint is the truth.
  const bool exact_hints = context_.runtime().is_virtual();
  return std::ranges::any_of(workers(), [&](Worker* other) {
    if (!is_victim(other)) return false;
    return exact_hints ? !other->deque().looks_empty() : other->deque().has_items();
  });
}

void Crew::sleep(const Worker& worker, Instant deadline) {
  if (worker.duty.roused.load()) return;
  context_.record(event::Parked{});
  idle_until(deadline, [&] { return worker.duty.roused.load(); });
  context_.record(event::Woken{});
}

void Crew::rest(Worker& worker) {
  {
    const std::scoped_lock lock(mutex_);
    if (should_retire(worker)) return;
    enlist(worker, idle_);
    call_up_stand_in();
    terminate_if_done();
  }
  if (submissions_.size() > 0 || sees_stealable(worker, false)) {
    rouse_self(worker);
  } else {
    sleep(worker, never);
  }
}

void Crew::wait_in_join(Worker& worker, const Awaited& awaited, bool benched, bool may_steal) {
  worker.deque().share();
  const Completion::Watch watch(awaited.completion);
  const auto may_go_on = [&] {
    return worker.duty.roused.load() || awaited.completion.is_done() ||
           (awaited.interruption == Interruption::throws && is_interrupted_or_aborted());
  };
  {
    const std::scoped_lock lock(mutex_);
    if (benched && !is_benched(worker)) return;
    // Stealing was turned off after the worker had passed over its older tasks.
    if (rules().steal == StealPolicy::off && worker.deque().size() > 0) return;
    worker.duty.awaiting = &awaited.completion;
    worker.duty.benched = benched;
    worker.duty.may_steal = may_steal;
    enlist(worker, joiners_);
  }
  if (!may_go_on() && !(may_steal && sees_stealable(worker, true))) {
    {
      const std::scoped_lock lock(mutex_);
      if (worker.deque().size() > 0 && !recruit()) rouse_helper_of(worker);
      replace_blocked();
    }
    const BlockedScope blocked({WaitReason::join});
    park_until(never, Interruption::ignored, may_go_on);
  }
  const std::scoped_lock lock(mutex_);
  if (!worker.duty.roused.load()) rouse(worker);
  retire_idle_spares();
}

}  // namespace poolscope::detail
