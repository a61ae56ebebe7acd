#include "poolscope/scheduler/fork_join/crew.hpp"

#include <algorithm>

#include "poolscope/scheduler/errors.hpp"

// Starting, resizing and ending the crew. crew_sleep.cpp has the parking and waking, and
// crew_spares.cpp the standing in for blocked workers.
namespace poolscope::detail {
namespace {

void check_parallelism(int parallelism) {
  if (parallelism >= 1 && parallelism <= ForkJoinOptions::max_parallelism) return;
  throw std::invalid_argument("parallelism must be from 1 to " +
                              std::to_string(ForkJoinOptions::max_parallelism) + ", not " +
                              std::to_string(parallelism));
}

void check_rules(const StealingRules& rules, const Runtime& runtime) {
  if (rules.steal == StealPolicy::newest && !runtime.is_virtual()) {
    throw std::invalid_argument("stealing the newest task works on the virtual clock only");
  }
}

std::string checked_name(Context& context, const ForkJoinOptions& options) {
  if (options.parallelism) check_parallelism(*options.parallelism);
  check_rules(options.rules, context.runtime());
  if (options.max_spares < 0) throw std::invalid_argument("max_spares must not be negative");
  if (options.keep_alive < Duration::zero()) {
    throw std::invalid_argument("keep_alive must not be negative");
  }
  if (!options.name.empty()) return options.name;
  return "pool-" + std::to_string(context.next_pool_number());
}

}  // namespace

Crew::Crew(Context& context, const ForkJoinOptions& options, bool is_common)
    : context_(context),
      name_(checked_name(context, options)),
      id_(context.open_pool(name_, PoolKind::fork_join)),
      max_spares_(options.max_spares),
      allows_saturation_(options.allows_saturation),
      keep_alive_(options.keep_alive),
      is_common_(is_common),
      submissions_(context, id_),
      threads_(context) {
  set_rules(options.rules);
  resize(options.parallelism.value_or(context.runtime().cores()));
}

ForkJoinCounters Crew::counters() {
  const std::scoped_lock lock(mutex_);
  ForkJoinCounters counters{.parallelism = parallelism(),
                            .pool_size = size_,
                            .active_threads = active_.load(),
                            .queued_submissions = submissions_.size()};
  for (Worker* const worker : workers()) {
    const auto& thread = worker->duty.thread;
    if (thread && !thread->is_parked()) ++counters.running_threads;
    counters.queued_tasks += worker->deque().size();
    counters.steals += worker->steals();
    counters.submissions_taken += worker->submissions_taken();
  }
  return counters;
}

void Crew::submit(Task* task, Runnable&& function, const Label& label) {
  bool must_wake = false;
  const TaskId id = submissions_.push(task, std::move(function), label, [&] {
    must_wake = wanted_.load() || active_.load() == 0;
    if (must_wake) ++calls_;
  });
  if (id == TaskId::none) {
    // The queue closes just before the phase changes, and the caller may well ask for that next.
    const std::scoped_lock lock(mutex_);
    context_.record(event::Rejected{label, id_});
    throw Rejected("pool " + name_ + " is shut down");
  }
  if (must_wake) wake_for(id);
}

void Crew::wake_for(TaskId submission) {
  // Outlives the lock, since destroying a function may run any code.
  std::optional<SubmissionQueue::Entry> withdrawn;
  const std::scoped_lock lock(mutex_);
  end_call();
  if (submissions_.size() == 0 || recruit()) return;
  if (size_ > 0) {
    keep_one_active();
    return;
  }
  // Before the start, so that the new worker's very first fork may recruit another.
  start_failed_ = false;
  publish();
  try {
    start_worker(first_vacancy());
  } catch (const ThreadStartError&) {
    withdrawn = submissions_.withdraw(submission);
    if (!withdrawn) return;
    terminate_if_done();
    throw;
  }
}

void Crew::end_call() {
  --calls_;
  terminate_if_done();
}

void Crew::resize(int parallelism) {
  check_parallelism(parallelism);
  const std::scoped_lock lock(mutex_);
  if (parallelism == parallelism_.load()) return;
  context_.record(event::PoolResized{id_, parallelism});
  parallelism_.store(parallelism);
  start_failed_ = false;
  for (Worker* const worker : by_index_) worker->duty.is_spare = false;
  while (!reserve_.empty()) rouse(*reserve_.back());
  for (Worker* const worker : std::vector(idle_)) {
    if (is_surplus(*worker)) rouse(*worker);
  }
  for (Worker* const worker : std::vector(joiners_)) {
    if (worker->duty.benched) rouse(*worker);
  }
  publish();
  offer_all_work();
}

void Crew::set_rules(const StealingRules& rules) {
  check_rules(rules, context_.runtime());
  const std::scoped_lock lock(mutex_);
  const StealingRules old_rules = this->rules();
  if (rules == old_rules) return;
  context_.record(event::RulesChanged{id_, rules});
  rules_.store({rules});
  if ((old_rules.steal == StealPolicy::off) == (rules.steal == StealPolicy::off)) return;
  for (Worker* const worker : std::vector(joiners_)) rouse(*worker);
  offer_all_work();
}

void Crew::shutdown() {
  const std::scoped_lock lock(mutex_);
  submissions_.close();
  advance_phase(PoolPhase::shutting_down);
  terminate_if_done();
}

void Crew::stop() {
  std::vector<SubmissionQueue::Entry> dropped;
  {
    const std::scoped_lock lock(mutex_);
    ++calls_;
    submissions_.close();
    advance_phase(PoolPhase::stopping);
    dropped = submissions_.withdraw_all();
    for (Worker* const worker : workers()) {
      const auto drop = [&](Task* task) {
        if (context_.recorder())
          context_.record(event::Dropped{task->id, id_, worker->thread_id()});
        dropped.push_back({.task = task});
      };
      worker->deque().alert();
      for (Backoff backoff; worker->deque().has_items();) {
        if (worker->deque().steal(StealAmount::half, drop) != StealResult::taken) backoff.pause();
      }
      if (worker->duty.thread) worker->duty.thread->interrupt();
    }
  }
  for (const SubmissionQueue::Entry& entry : std::exchange(dropped, {})) {
    if (entry.task == nullptr) continue;
    entry.task->cancel();
    entry.task->finish();
  }
  const std::scoped_lock lock(mutex_);
  end_call();
}

void Crew::close() {
  shutdown();
  termination_.wait_until(never, Interruption::ignored, {WaitReason::termination});
  threads_.join_all();
  // Whoever announced the end did so under the mutex, and may not be one of those threads.
  const std::scoped_lock lock(mutex_);
}

void Crew::advance_phase(PoolPhase phase) {
  if (phase <= phase_.load()) return;
  context_.record(event::PhaseChanged{id_, phase});
  phase_.store(phase);
}

/// Idle workers stay after a shutdown until all are idle, since a running task may still fork.
void Crew::terminate_if_done() {
  if (phase() == PoolPhase::running || calls_.load() > 0 || submissions_.size() > 0) return;
  if (std::ssize(idle_) + std::ssize(reserve_) < size_) return;
  dismissed_.store(true);
  while (!idle_.empty()) rouse(*idle_.back());
  while (!reserve_.empty()) rouse(*reserve_.back());
  publish();
  if (size_ > 0) return;
  advance_phase(PoolPhase::terminated);
  termination_.complete();
}

int Crew::first_vacancy() const {
  return vacancies_.empty() ? static_cast<int>(by_index_.size()) : *vacancies_.begin();
}

void Crew::start_worker(int index) {
  if (index == std::ssize(by_index_)) {
    by_index_.push_back(&roster_.add(std::make_unique<Worker>(*this, index, workers().size())));
    vacancies_.insert(index);
  }
  Worker& worker = *by_index_[index];
  worker.duty.thread = threads_.start({.name = name_ + "-" + std::to_string(index + 1)},
                                      [&worker] { worker.serve(); });
  worker.duty.is_spare = is_surplus(worker);
  vacancies_.erase(index);
  ++size_;
  ++active_;
  publish();
}

void Crew::leave(Worker& worker) {
  context_.record(event::WorkerLeft{});
  worker.detach();
  worker.duty.thread.reset();
  vacancies_.insert(worker.index());
  --size_;
  --active_;
  publish();
  hand_over();
}

/// A worker that stands down may have been woken for a task that it is now leaving behind.
void Crew::hand_over() {
  if (!dismissed_.load()) offer_all_work();
  replace_blocked();
  terminate_if_done();
}

Worker& Crew::admit_guest() {
  const std::scoped_lock lock(mutex_);
  if (free_guests_.empty()) {
    return roster_.add(std::make_unique<Worker>(*this, Worker::guest_index, workers().size()));
  }
  Worker& guest = *free_guests_.back();
  free_guests_.pop_back();
  return guest;
}

void Crew::dismiss_guest(Worker& guest) {
  const std::scoped_lock lock(mutex_);
  free_guests_.push_back(&guest);
}

}  // namespace poolscope::detail
