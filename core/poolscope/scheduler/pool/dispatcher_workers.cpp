#include <algorithm>

#include "poolscope/runtime/spin.hpp"
#include "poolscope/scheduler/pool/dispatcher.hpp"
#include "poolscope/scheduler/pool/running.hpp"

// A worker's life: starting, taking tasks, waiting and leaving.
namespace poolscope::detail {

Dispatcher::Worker& Dispatcher::start_worker(bool beyond_core) {
  if (vacancies_.empty()) {
    const int index = static_cast<int>(workers_.size());
    workers_.emplace_back().index = index;
    vacancies_.insert(index);
  }
  Worker& worker = workers_[*vacancies_.begin()];
  start_thread(worker);
  vacancies_.erase(vacancies_.begin());
  worker.beyond_core = beyond_core;
  largest_size_ = std::max(largest_size_, ++size_);
  return worker;
}

/// The new thread begins by taking the lock, so it sees all that its starter does in this hold.
void Dispatcher::start_thread(Worker& worker) {
  worker.thread =
      threads_.start({.name = lifecycle_.name() + "-" + std::to_string(threads_started_ + 1)},
                     [this, &worker] { serve(worker); });
  ++threads_started_;
}

void Dispatcher::serve(Worker& worker) {
  QueuedTask next;
  Lock lock(lock_);
  context_.record(event::WorkerJoined{lifecycle_.id(), worker.index, worker.beyond_core});
  Thread& thread = *worker.thread;
  while (take_task(worker, lock, next)) {
    // An interrupt that was meant for the last task must not reach this one, but a stop must.
    if (lifecycle_.phase() == PoolPhase::stopping) {
      thread.interrupt();
    } else {
      thread.clear_interrupt();
    }
    lock.unlock();
    const bool threw = !run(next);
    take_turn();
    lock.lock();
    --active_;
    ++completed_;
    if (threw && try_replace(worker)) return;
  }
  leave(worker, lock);
}

bool Dispatcher::take_task(Worker& worker, Lock& lock, QueuedTask& next) {
  const bool found = await_task(worker, lock);
  unlist(worker);
  if (!found) return false;
  if (worker.parcel.task) {
    next = std::move(worker.parcel);
    context_.record(event::Received{next.id, lifecycle_.id()});
    return true;
  }
  backlog_.pop(next);
  ++active_;
  context_.record(event::Dequeued{next.id, lifecycle_.id()});
  if (is_timed(kind_) && !backlog_.empty()) call_first_idle();
  return true;
}

/// Returns false if the worker should leave instead.
bool Dispatcher::await_task(Worker& worker, Lock& lock) {
  for (Instant idle_since = never;;) {
    if (worker.parcel.task) return true;
    if (size_ > *options_.max) return false;
    if (has_ready_task()) return true;
    if (backlog_.empty() && !lifecycle_.is_running()) return false;

    Instant retire_at = never;
    const bool dispensable = size_ > options_.core || options_.core_times_out;
    if (dispensable && (size_ > 1 || backlog_.empty())) {
      const Instant now = runtime_.now();
      idle_since = std::min(idle_since, now);
      retire_at = after(idle_since, options_.keep_alive);
      if (now >= retire_at) return false;
    }
    rest(worker, lock, retire_at);
  }
}

/// Once the context is aborted nothing waits for its time, and scheduled tasks cancel themselves.
bool Dispatcher::has_ready_task() const {
  if (backlog_.empty()) return false;
  return !is_timed(kind_) || backlog_.next_place().due <= runtime_.now() || runtime_.is_aborted();
}

void Dispatcher::rest(Worker& worker, Lock& lock, Instant retire_at) {
  if (!worker.is_linked()) idle_.push_back(worker);
  const bool watches_clock = !backlog_.empty() && &worker == &idle_.front();
  const Instant deadline =
      watches_clock ? std::min(retire_at, backlog_.next_place().due) : retire_at;
  worker.called.store(false, std::memory_order_relaxed);
  backlog_.trim();
  context_.record(event::Parked{});
  lock.unlock();

  const auto called = [&] {
    return worker.called.load(std::memory_order_relaxed) ||
           (watches_clock && runtime_.is_aborted());
  };
  if (!runtime_.is_virtual() && !watches_clock) {
    for (Backoff backoff; !called() && !backoff.exhausted();) backoff.pause();
  }
  if (watches_clock) {
    park_until(deadline, Interruption::ignored, called);
  } else {
    idle_until(deadline, called);
  }
  context_.record(event::Woken{});
  lock.lock();
}

/// Returns false if an exception has escaped, which it reports.
bool Dispatcher::run(QueuedTask& next) noexcept {
  std::exception_ptr error;
  try {
    if (hooks_.before) hooks_.before();
    error = run_task(context_, next.task, next.id);
    if (hooks_.after) hooks_.after(error);
  } catch (...) {
    error = std::current_exception();
    if (next.task) context_.record(event::Finished{next.id, TaskEnding::threw});
    next.task = {};
  }
  if (error) context_.report_uncaught(error);
  return !error;
}

/// Gives the worker's place to a new thread. If there is no call for one, or none can be had, the
/// old thread carries on, so that no task is stranded.
bool Dispatcher::try_replace(Worker& worker) {
  const bool wanted = size_ <= *options_.max && (lifecycle_.is_running() || !backlog_.empty());
  if (!wanted || kind_ == PoolKind::thread_per_task || runtime_.is_aborted()) return false;
  try {
    start_thread(worker);
  } catch (const ThreadStartError&) {
    return false;
  }
  context_.record(event::WorkerLeft{});
  return true;
}

void Dispatcher::leave(Worker& worker, Lock& lock) {
  context_.record(event::WorkerLeft{});
  worker.thread.reset();
  vacancies_.insert(worker.index);
  --size_;
  if (!backlog_.empty() || !lifecycle_.is_running()) call_first_idle();
  terminate_if_done(lock);
}

void Dispatcher::unlist(Worker& worker) {
  if (worker.is_linked()) idle_.erase(idle_.iterator_to(worker));
}

/// The flag needs no ordering of its own: unparking publishes it, and the lock all the rest.
void Dispatcher::call(Worker& worker) {
  worker.called.store(true, std::memory_order_relaxed);
  lock_.unpark_on_release(worker.thread);
}

void Dispatcher::call_first_idle() {
  if (!idle_.empty()) call(idle_.front());
}

}  // namespace poolscope::detail
