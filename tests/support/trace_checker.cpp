#include "support/trace_checker.hpp"

#include <stdexcept>

namespace poolscope::testing {

void TraceChecker::consume(std::span<const Event> events) {
  for (const Event& event : events) {
    if (!faults_.empty()) return;
    try {
      check(event);
      // This refuses a task that starts twice or from a queue that it is not in.
      state_.apply(event);
    } catch (const std::logic_error& error) {
      faults_.emplace_back(error.what());
    }
  }
}

std::vector<std::string> TraceChecker::faults() const {
  if (!faults_.empty() || state_.open_tasks() == 0) return faults_;
  return {std::to_string(state_.open_tasks()) + " tasks neither ran nor were dropped"};
}

void TraceChecker::check(const Event& event) {
  require(event.time >= state_.time(), "time never goes back");
  if (clock_ == Clock::is_virtual && event.time > state_.time()) check_cores();

  check_pools(event);
  check_permits(event);

  if (const auto* forked = event.as<event::Forked>()) {
    check_creation(forked->task);
  } else if (const auto* changed = event.as<event::RulesChanged>()) {
    if (clock_ == Clock::real && state_.pool(changed->pool).size > 0) rules_are_known_ = false;
  } else if (const ThreadState* self = state_.thread(event.thread)) {
    check_taking(event, *self);
  }
}

void TraceChecker::check_creation(TaskId task) {
  require(created_.insert(task).second, "a task is created once");
}

void TraceChecker::check_pools(const Event& event) {
  const auto is_full = [](const PoolState& pool) {
    return pool.capacity && std::ssize(pool.submissions) >= *pool.capacity;
  };

  if (const auto* submitted = event.as<event::Submitted>()) {
    check_creation(submitted->task);
    const PoolState& pool = state_.pool(submitted->pool);
    if (pool.kind == PoolKind::fork_join) return;
    require(pool.phase == PoolPhase::running, "only a running pool accepts a task");
    // Eviction swaps one task for another, even in a queue that is above a lowered capacity.
    require(!is_full(pool) || pool.on_full == RejectionPolicy::discard_oldest,
            "a queue keeps to its capacity");
  } else if (const auto* handed = event.as<event::HandedOver>()) {
    check_creation(handed->task);
    require(state_.pool(handed->pool).phase == PoolPhase::running,
            "only a running pool accepts a task");
  } else if (const auto* in_place = event.as<event::RanInPlace>()) {
    check_creation(in_place->task);
  } else if (const auto* discarded = event.as<event::Discarded>()) {
    check_creation(discarded->task);
  } else if (const auto* rejected = event.as<event::Rejected>()) {
    require(rejected->cause != RejectionCause::full || is_full(state_.pool(rejected->pool)),
            "a pool is full only if its queue is");
  } else if (const auto* dequeued = event.as<event::Dequeued>()) {
    const PoolState& pool = state_.pool(dequeued->pool);
    require(pool.kind != PoolKind::mailbox || pool.borrowed == 0,
            "a mailbox runs one task at a time");
    require(!is_timed(pool.kind) || pool.submissions.empty() ||
                pool.submissions.oldest().due <= event.time,
            "no task starts before it is due");
  } else if (const auto* changed = event.as<event::PhaseChanged>()) {
    const PoolState& pool = state_.pool(changed->pool);
    require(changed->phase > pool.phase, "a pool's phase only advances");
    require(changed->phase != PoolPhase::terminated ||
                (pool.size == 0 && pool.submissions.empty() && pool.hand_offs.empty()),
            "a pool terminates with no workers and no tasks");
  }
}

void TraceChecker::check_permits(const Event& event) {
  const auto* const granted = event.as<event::PermitGranted>();
  if (granted == nullptr) return;
  const SemaphoreState& semaphore = state_.semaphore(granted->semaphore);
  require(std::ssize(semaphore.holders) < semaphore.permits, "only a free permit is granted");
  require(!semaphore.waiters.empty() && semaphore.waiters.front().id == granted->claim,
          "permits are granted in order of asking");
}

void TraceChecker::check_taking(const Event& event, const ThreadState& self) {
  const auto is_oldest = [](const TaskQueue& queue, TaskId task) {
    return !queue.empty() && queue.oldest().id == task;
  };
  const auto is_newest = [](const TaskQueue& queue, TaskId task) {
    return !queue.empty() && queue.newest().id == task;
  };

  if (const auto* dequeued = event.as<event::Dequeued>()) {
    const PoolState& pool = state_.pool(dequeued->pool);
    require(dequeued->by_its_joiner || is_oldest(pool.submissions, dequeued->task),
            "submissions are taken in order");
  } else if (const auto* received = event.as<event::Received>()) {
    TaskQueue hand_offs = state_.pool(received->pool).hand_offs;
    const std::optional<TaskInfo> task = hand_offs.take(received->task);
    require(task && self.pool == received->pool && task->receiver == self.index,
            "a task goes to the worker that it was handed to");
  } else if (const auto* popped = event.as<event::Popped>()) {
    if (popped->by_its_joiner || !rules_are_known_) return;
    require(state_.pool(self.deque_pool).rules.order == DequeOrder::fifo
                ? is_oldest(self.deque, popped->task)
                : is_newest(self.deque, popped->task),
            "an owner pops in the pool's order");
  } else if (const auto* stolen = event.as<event::Stolen>()) {
    const ThreadState* const victim = state_.thread(stolen->victim);
    require(victim != nullptr && victim != &self && victim->deque_pool == self.deque_pool,
            "a victim is another worker of the same pool");
    if (victim == nullptr) return;
    const StealPolicy policy = state_.pool(self.deque_pool).rules.steal;
    require(policy == StealPolicy::newest ? is_newest(victim->deque, stolen->task)
                                          : is_oldest(victim->deque, stolen->task),
            "a thief takes the oldest");
    if (!rules_are_known_) return;
    require(policy != StealPolicy::off, "nobody steals when stealing is off");
    require(!stolen->stashed || policy == StealPolicy::half, "a thief takes one task");
  } else if (event.is<event::Parked, event::WorkerLeft, event::GuestLeft>()) {
    require(self.deque.empty(), "nobody goes idle or leaves with tasks in its deque");
  }
}

void TraceChecker::check_cores() {
  int computing = 0;
  for (const auto& [id, thread] : state_.threads()) {
    if (thread.activity == Activity::running && !thread.awaits_core && thread.step &&
        thread.step->done_at(state_.time()) < thread.step->planned) {
      ++computing;
    }
  }
  require(computing <= state_.cores(), "no more threads compute than there are cores");
}

void TraceChecker::require(bool holds, const char* rule) {
  if (!holds)
    faults_.push_back("event " + std::to_string(state_.event_count()) + " breaks: " + rule);
}

}  // namespace poolscope::testing
