#include "poolscope/analysis/findings/evidence.hpp"

#include <algorithm>
#include <utility>

#include "poolscope/analysis/affected_pools.hpp"

namespace poolscope::findings {
namespace {

/// A machine is crowded with this many runnable threads to a core, and no fewer than the least.
constexpr int crowd_per_core = 4;
constexpr int least_crowd = 8;

Doing doing_of(const ThreadState& thread) {
  if (thread.activity == Activity::parked) return Doing::idle;
  if (thread.activity != Activity::blocked) {
    if (thread.pool == PoolId::none && thread.stack.empty()) return Doing::idle;
    return thread.awaits_core ? Doing::awaiting_core : Doing::running;
  }
  if (thread.declared_blocking) return Doing::declared;
  switch (thread.wait_reason) {
    case WaitReason::sleep:
      return Doing::sleeping;
    case WaitReason::permit:
      return Doing::awaiting_permit;
    case WaitReason::join:
      return Doing::joining;
    default:
      return Doing::awaiting_future;
  }
}

int runnable(Doing doing) { return doing == Doing::running || doing == Doing::awaiting_core; }

static_assert(std::is_nothrow_move_constructible_v<PoolEvidence>,
              "a copy would leave the threads' `figures` dangling");

std::size_t position(SemaphoreId id) { return static_cast<std::size_t>(id) - 1; }

}  // namespace

void MachineEvidence::advance(Instant now) {
  const double seconds = seconds_between(std::exchange(time, now), now);
  core_seconds += std::min(runnable, cores) * seconds;
  if (runnable < std::max(least_crowd, crowd_per_core * cores)) return;
  crowded_seconds += seconds;
  crowd_seconds += runnable * seconds;
}

void SemaphoreEvidence::advance(Instant now) {
  const double seconds = seconds_between(std::exchange(time, now), now);
  held_seconds += holders * seconds;
  waited_seconds += waiters * seconds;
  if (holders > 0) used_seconds += seconds;
  if (waiters > 0) exhausted_seconds += seconds;
  // One waiter may take the last free permit in the instant before the next one asks.
  if (seconds > 0) exhausted_for = waiters > 0 ? exhausted_for + seconds : 0;
  longest_exhausted_seconds = std::max(longest_exhausted_seconds, exhausted_for);
}

/// Takes in one event. A kind that says nothing to any rule costs one jump.
class Evidence::Observer {
 public:
  Observer(Evidence& evidence, const Event& event, const TraceState& after)
      : evidence_(evidence), event_(event), after_(after) {}

  template <class Kind>
  void operator()(const Kind& /*what*/) {}

  void operator()(const event::MachineSized& what) { machine().cores = what.cores; }
  void operator()(const event::PoolOpened& /*what*/) {
    evidence_.pools_.resize(after_.pools().size());
  }
  void operator()(const event::ThreadEnded& /*what*/) {
    become(self(), PoolId::none, Doing::idle);
    recent() = {};
    evidence_.threads_.erase(event_.thread);
  }

  void operator()(const event::WorkerJoined& what) {
    update();
    reread(what.pool);
  }
  void operator()(const event::WorkerLeft& /*what*/) { update(); }
  void operator()(const event::CoreAwaited& /*what*/) { update(); }
  void operator()(const event::CoreGranted& /*what*/) { update(); }
  void operator()(const event::Woken& /*what*/) { update(); }
  void operator()(const event::Resumed& /*what*/) { update(); }
  void operator()(const event::Parked& /*what*/) { update().comes_from_task = false; }
  void operator()(const event::Blocked& what) {
    update();
    note_step(state(), what.planned);
  }
  void operator()(const event::Computing& what) {
    const ThreadState& thread = state();
    if (thread.pool == PoolId::none) return;
    pool(thread.pool).planned_cpu_seconds += to_seconds(what.planned);
    note_step(thread, what.planned);
  }

  void operator()(const event::RequestArrived& what) { self().due = what.due; }
  void operator()(const event::RequestStarted& what) {
    const std::vector<Action>& actions = evidence_.scenario_->actions;
    for (std::size_t& next = evidence_.actions_applied_;
         next < actions.size() && actions[next].at <= what.due; ++next) {
      evidence_.settings_.apply(actions[next]);
    }
    const auto& timeout = evidence_.settings_.jobs.at(static_cast<std::size_t>(what.job))->timeout;
    if (!timeout || self().figures == nullptr || state().stack.size() > 1) return;
    self().given_up = after(what.due, *timeout);
    self().patience = *timeout;
  }
  void operator()(const event::AttemptTimedOut& what) {
    JobEvidence& job = evidence_.jobs_.at(static_cast<std::size_t>(what.job));
    if (++job.timeouts == 1) job.first_timeout = event_.time;
  }
  void operator()(const event::Submitted& what) { offer(what.pool, what.label); }
  void operator()(const event::HandedOver& what) { offer(what.pool, what.label); }
  void operator()(const event::Rejected& what) {
    if (what.cause == RejectionCause::no_thread) ++pool(what.pool).failed_thread_starts;
    if (what.cause == RejectionCause::full) reread(what.pool).offer(take_due(self()), true);
  }
  void operator()(const event::RanInPlace& what) {
    if (after_.pool(what.pool).kind == PoolKind::sequential) {
      offer(what.pool, what.label);
      start(what.pool);
    } else {
      update();
    }
  }
  void operator()(const event::Dropped& what) {
    reread(what.pool);
    if (what.reason == DropReason::evicted) self().offers_again = true;
  }
  void operator()(const event::Dequeued& what) { start(what.pool); }
  void operator()(const event::Received& what) { start(what.pool); }
  void operator()(const event::Forked& /*what*/) {
    PoolEvidence& own = reread(after_.last_beat()->pool);
    if (std::exchange(self().due, never) == never) ++own.pieces;
  }
  void operator()(const event::Popped& /*what*/) { reread(after_.last_beat()->pool); }
  void operator()(const event::Stolen& /*what*/) { reread(after_.last_beat()->pool); }

  void operator()(const event::Finished& what) {
    evidence_.last_finished_[evidence_.finished_++ % evidence_.last_finished_.size()] = what.task;
    ThreadEvidence& thread = update();
    thread.comes_from_task = true;
    if (thread.borrower != PoolId::none) reread(thread.borrower);
    if (thread.figures == nullptr || !state().stack.empty()) return;
    TaskFigures& figures = *std::exchange(thread.figures, nullptr);
    thread.add_abandoned(pool(thread.pool).abandoned, event_.time);
    thread.given_up = never;
    ++figures.finished;
    figures.run_seconds += seconds_between(thread.started, event_.time);
    figures.obstructing_seconds += advanced(thread.pool).pressed.seconds - thread.pressed_before;
  }

  void operator()(const event::SemaphoreOpened& /*what*/) {
    evidence_.semaphores_.resize(after_.semaphores().size());
  }
  void operator()(const event::PermitRequested& what) {
    SemaphoreEvidence& semaphore = reread(what.semaphore);
    const ThreadState& thread = state();
    const PoolId borrower = thread.stack.empty() ? PoolId::none : thread.stack.back().borrower;
    const PoolId asker = thread.pool != PoolId::none ? thread.pool : borrower;
    if (++semaphore.requests == 1) semaphore.first_request = event_.time;
    semaphore.last_request = event_.time;
    if (semaphore.lead == 0) semaphore.pool = asker;
    semaphore.lead += semaphore.pool == asker ? 1 : -1;
  }
  void operator()(const event::PermitGranted& what) { reread(what.semaphore); }
  void operator()(const event::PermitMissed& what) { reread(what.semaphore); }
  void operator()(const event::PermitReleased& what) { reread(what.semaphore); }

 private:
  ThreadEvidence& self() {
    auto& [id, thread] = recent();
    if (id != event_.thread || thread == nullptr) {
      id = event_.thread;
      thread = &evidence_.threads_[id];
    }
    return *thread;
  }
  std::pair<ThreadId, ThreadEvidence*>& recent() {
    auto& threads = evidence_.recent_threads_;
    return threads[static_cast<std::size_t>(event_.thread) % threads.size()];
  }
  const ThreadState& state() {
    if (state_ == nullptr) state_ = after_.thread(event_.thread);
    return *state_;
  }
  MachineEvidence& machine() {
    if (evidence_.machine_.time != event_.time) evidence_.machine_.advance(event_.time);
    return evidence_.machine_;
  }
  PoolEvidence& pool(PoolId id) { return evidence_.pools_[pool_position(id)]; }
  PoolEvidence& advanced(PoolId id) {
    PoolEvidence& found = pool(id);
    if (found.total.time != event_.time) found.advance(event_.time, machine().core_seconds);
    return found;
  }
  PoolEvidence& reread(PoolId id) {
    PoolEvidence& found = advanced(id);
    found.read(after_.pools()[pool_position(id)]);
    return found;
  }
  SemaphoreEvidence& reread(SemaphoreId id) {
    SemaphoreEvidence& found = evidence_.semaphores_[position(id)];
    found.advance(event_.time);
    found.holders = static_cast<int>(after_.semaphore(id).holders.size());
    found.waiters = static_cast<int>(after_.semaphore(id).waiters.size());
    found.peak_waiters.note(found.waiters, event_.time);
    return found;
  }

  ThreadEvidence& update() {
    become(self(), state().pool, doing_of(state()));
    return self();
  }
  void become(ThreadEvidence& thread, PoolId own, Doing doing) {
    if (thread.pool == own && thread.doing == doing) return;
    if (thread.pool != PoolId::none) advanced(thread.pool).count(thread.doing, -1);
    if (own != PoolId::none) advanced(own).count(doing, +1);
    MachineEvidence& whole = machine();
    whole.runnable += runnable(doing) - runnable(thread.doing);
    whole.peak_runnable.note(whole.runnable, event_.time);
    thread.pool = own;
    thread.doing = doing;
  }

  Instant take_due(ThreadEvidence& thread) const {
    return std::min(event_.time, std::exchange(thread.due, never));
  }

  void offer(PoolId id, const Label& label) {
    PoolEvidence& target = reread(id);
    ThreadEvidence& thread = self();
    // A task's piece arrives as no request, and unlike its continuation has another name.
    if (thread.pool == id && thread.due == never && thread.figures != nullptr &&
        label.name != state().stack.front().task.label.name) {
      ++target.pieces;
    }
    if (!std::exchange(thread.offers_again, false)) target.offer(take_due(thread), false);
  }

  void start(PoolId id) {
    PoolEvidence& source = reread(id);
    ThreadEvidence& thread = update();
    ++source.total.started;
    const Frame& frame = state().stack.back();
    if (frame.borrower != PoolId::none) thread.borrower = frame.borrower;
    if (state().stack.size() > 1 || thread.pool != id) return;

    TaskFigures& figures = source.tasks[frame.task.label.name];
    const Duration wait = event_.time - frame.task.due;
    if (++figures.started == 1) figures.first_due = frame.task.due;
    figures.last_due = frame.task.due;
    figures.wait_seconds += seconds_between(frame.task.due, event_.time);
    if (thread.comes_from_task) figures.longest_hold_up.note(wait, event_.time);
    thread.figures = &figures;
    thread.started = event_.time;
    thread.pressed_before = source.pressed.seconds;
  }

  /// A request's own steps, before it splits and after it joins, are no piece of it.
  void note_step(const ThreadState& thread, Duration planned) {
    if (thread.pool == PoolId::none || thread.stack.empty()) return;
    const TaskInfo& task = thread.stack.back().task;
    const bool is_piece = task.forker != TaskInfo::outsider || task.label.last != 0;
    if (is_piece)
      pool(thread.pool).longest_piece.note(planned, after(event_.time, planned - planned / 4));
  }

  Evidence& evidence_;
  const Event& event_;
  const TraceState& after_;

  const ThreadState* state_ = nullptr;
};

void Evidence::ThreadEvidence::add_abandoned(AbandonedWork& work, Instant now) const {
  if (now <= given_up) return;
  work.time += now - std::max(started, given_up);
  work.overrun += std::max(Duration::zero(), now - started - patience);
}

Evidence::Evidence(std::shared_ptr<const Scenario> scenario)
    : scenario_(std::move(scenario)), settings_(scenario_->initial), jobs_(settings_.jobs.size()) {}

void Evidence::observe(const Event& event, const TraceState& after) {
  std::visit(Observer(*this, event, after), event.what);
}

MachineEvidence Evidence::machine(Instant now) const {
  MachineEvidence copy = machine_;
  copy.advance(now);
  return copy;
}

PoolEvidence Evidence::pool(PoolId id, Instant now) const {
  PoolEvidence copy = pools_.at(pool_position(id));
  copy.advance(now, machine(now).core_seconds);
  for (const auto& [thread_id, thread] : threads_) {
    if (thread.pool == id) thread.add_abandoned(copy.abandoned, now);
  }
  return copy;
}

SemaphoreEvidence Evidence::semaphore(SemaphoreId id, Instant now) const {
  SemaphoreEvidence copy = semaphores_.at(position(id));
  copy.advance(now);
  return copy;
}

bool Evidence::has_just_finished(TaskId task) const {
  return std::ranges::find(last_finished_, task) != last_finished_.end();
}

}  // namespace poolscope::findings
