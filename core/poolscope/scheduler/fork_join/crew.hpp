#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "poolscope/scheduler/fork_join/roster.hpp"
#include "poolscope/scheduler/fork_join/submission_queue.hpp"
#include "poolscope/scheduler/fork_join/worker.hpp"
#include "poolscope/scheduler/fork_join_options.hpp"
#include "poolscope/scheduler/thread_group.hpp"

namespace poolscope::detail {

/// Decides which of a fork/join pool's workers exist and which are awake. Every worker is *active*,
/// *idle* (in `rest`), *blocked* (in `wait_in_join` or a `ManagedBlock`) or in *reserve* (a spare
/// in `try_retire`).
///
/// No wake-up is lost because both sides write before they read. Whoever queues a task then reads
/// `wanted_`. A sleeper first raises `wanted_`, then forces every owner to look at it (`alert`),
/// and then looks for work once more. docs/work-stealing.md has the whole argument.
class Crew {
 public:
  Crew(Context& context, const ForkJoinOptions& options, bool is_common);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] PoolId id() const { return id_; }
  [[nodiscard]] bool is_common() const { return is_common_; }
  [[nodiscard]] std::span<Worker* const> workers() const { return roster_.all(); }
  [[nodiscard]] SubmissionQueue& submissions() { return submissions_; }
  [[nodiscard]] StealingRules rules() const { return rules_.load(std::memory_order_relaxed).rules; }
  [[nodiscard]] int parallelism() const { return parallelism_.load(); }
  [[nodiscard]] PoolPhase phase() const { return phase_.load(); }
  [[nodiscard]] bool is_stopping() const { return phase() == PoolPhase::stopping; }
  [[nodiscard]] ForkJoinCounters counters();

  /// Queues a task from outside. Throws `Rejected` or `ThreadStartError`, and then has not.
  void submit(Task& task, const Label& label) { submit(&task, {}, label); }
  void submit(Runnable&& function, const Label& label) {
    submit(nullptr, std::move(function), label);
  }
  void resize(int parallelism);
  void set_rules(const StealingRules& rules);
  void shutdown();
  void stop();
  [[nodiscard]] Completion& termination() { return termination_; }
  /// Shuts down and waits until the crew may be destroyed.
  void close();

  // For the calling worker.

  /// Whether somebody sleeps, or could be started, who would take this worker's forks.
  [[nodiscard]] bool wants_forks_of(const Worker& forker) const {
    return (wanted_.load() || (joiner_bits_.load() & forker.lineage()) != 0) &&
           rules().steal != StealPolicy::off;
  }
  void offer_fork(const Worker& forker);

  /// A spare, or left over from a greater parallelism.
  [[nodiscard]] bool is_surplus(const Worker& worker) const {
    return worker.index() >= parallelism();
  }
  /// Surplus while enough others are active, so that it should leave its forks to them.
  [[nodiscard]] bool is_benched(const Worker& worker) const {
    return is_surplus(worker) && active_.load() > parallelism() &&
           rules().steal != StealPolicy::off;
  }
  /// Returns true if the worker has left the crew. A spare first waits out its keep-alive.
  bool try_retire(Worker& worker);
  /// Parks until there may be work, or it may be time to retire.
  void rest(Worker& worker);
  /// Parks until the awaited is done or there may be a way to help.
  void wait_in_join(Worker& worker, const Awaited& awaited, bool benched, bool may_steal);
  /// Throws `Rejected`, and then the worker is still active.
  void begin_blocking(Worker& worker);
  void end_blocking(Worker& worker);

  Worker& admit_guest();
  void dismiss_guest(Worker& guest);

 private:
  struct alignas(4) PaddedRules {
    StealingRules rules;
  };

  void submit(Task* task, Runnable&& function, const Label& label);
  void wake_for(TaskId submission);

  // Under the mutex.
  void end_call();
  void publish();
  void enlist(Worker& worker, std::vector<Worker*>& sleepers);
  void rouse(Worker& worker);
  void rouse_helper_of(const Worker& forker);
  void call_up_stand_in();
  bool recruit();
  bool keep_one_active();
  void offer_all_work();
  void replace_blocked();
  [[nodiscard]] int first_vacancy() const;
  [[nodiscard]] bool has_vacancy() const;
  void start_worker(int index);
  bool try_start(int index);
  [[nodiscard]] bool should_retire(const Worker& worker) const;
  void retire_idle_spares();
  void leave(Worker& worker);
  void hand_over();
  [[nodiscard]] int unblocked() const { return active_.load() + static_cast<int>(idle_.size()); }
  void advance_phase(PoolPhase phase);
  void terminate_if_done();

  void rouse_self(Worker& worker);
  void sleep(const Worker& worker, Instant deadline);
  /// Whether the sleeper, who has announced itself, could take a task from another deque.
  bool sees_stealable(const Worker& sleeper, bool as_joiner);
  /// The queued tasks that an idle worker could take.
  std::int64_t available_tasks();

  Context& context_;
  const std::string name_;
  const PoolId id_;
  const int max_spares_;
  const bool allows_saturation_;
  const Duration keep_alive_;
  const bool is_common_;
  Roster<Worker> roster_;
  std::atomic<PaddedRules> rules_;
  std::atomic<int> parallelism_{0};
  std::atomic<PoolPhase> phase_{PoolPhase::running};
  SubmissionQueue submissions_;

  // Written under the mutex.
  alignas(platform::cache_line) std::atomic<bool> wanted_{false};
  std::atomic<std::uint64_t> joiner_bits_{0};
  std::atomic<int> active_{0};
  std::atomic<bool> dismissed_{false};

  alignas(platform::cache_line) std::mutex mutex_;
  /// Calls from outside that have handed a task on and will still take the mutex. That task's end
  /// may lead to the pool's destruction, so the pool does not terminate before they have.
  std::atomic<int> calls_{0};
  std::vector<Worker*> by_index_;
  /// The indexes in `by_index_` that have no thread.
  std::set<int> vacancies_;
  std::vector<Worker*> idle_;
  std::vector<Worker*> joiners_;
  std::vector<Worker*> reserve_;
  std::vector<Worker*> free_guests_;
  int size_ = 0;
  /// After a failed start the pool makes do with the threads that it has, until it is resized
  /// or has none.
  bool start_failed_ = false;
  Completion termination_;
  ThreadGroup threads_;
};

}  // namespace poolscope::detail
