#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "poolscope/runtime/random.hpp"
#include "poolscope/scheduler/completion.hpp"
#include "poolscope/scheduler/fork_join/executed_task.hpp"
#include "poolscope/scheduler/fork_join/task_deque.hpp"

namespace poolscope::detail {

/// What a joiner waits for.
struct Awaited {
  Completion& completion;
  /// The task to run in place if it is still queued, and its `Placement::position`. May be null.
  Task* task = nullptr;
  std::int64_t position = Placement::unknown;
  Interruption interruption = Interruption::ignored;
};

/// A deque and the logic of the thread that owns it: forking, finding work and helping in joins.
/// It outlives its thread, and the crew gives it to the next one. Methods are for the owner.
class Worker {
 public:
  /// The index of a thread from outside the pool that has a deque for the length of one join.
  static constexpr int guest_index = -1;

  Worker(Crew& crew, int index, std::size_t roster_place);

  /// The life of a worker thread.
  void serve();
  /// Makes the calling thread this guest, and ends that.
  void begin_visit();
  void end_visit();
  /// Parts the calling thread from this worker, before the crew gives it to another.
  void detach();

  /// Queues a task in this worker's deque.
  void fork(Task& task, const Label& label) noexcept;
  [[nodiscard]] Placement next_placement() const { return deque_.next_placement(); }
  /// The rest of a fork whose push left the fast path.
  void settle_fork() noexcept;
  /// Returns once the completion is done, running what it may meanwhile.
  void await(const Awaited& awaited);

  // For any thread.
  [[nodiscard]] Crew& crew() const { return crew_; }
  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] bool is_guest() const { return index_ == guest_index; }
  /// The same for every worker of a crew.
  [[nodiscard]] bool may_bias() const { return may_bias_; }
  [[nodiscard]] TaskDeque& deque() { return deque_; }
  [[nodiscard]] ThreadId thread_id() const { return thread_id_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::int64_t steals() const { return steals_.load(); }
  [[nodiscard]] std::int64_t submissions_taken() const { return submissions_taken_.load(); }

  /// Workers share the 64 bits, which at worst lets a joiner help with more than it has to.
  [[nodiscard]] std::uint64_t bit() const { return std::uint64_t{1} << (roster_place_ % 64); }
  /// The bits of the workers that this one's present work was stolen from, directly or not.
  [[nodiscard]] std::uint64_t lineage() const { return lineage_.load(); }
  [[nodiscard]] bool may_help(const Worker& other) const { return (other.lineage() & bit()) != 0; }

  /// The crew's record of this worker, under the crew's mutex.
  struct Duty {
    std::shared_ptr<Thread> thread;
    /// While it is on a list of sleepers; a guest has no `thread`.
    std::shared_ptr<Thread> sleeper;
    std::vector<Worker*>* sleepers = nullptr;
    /// While it is parked in a join.
    const Completion* awaiting = nullptr;
    /// It is surplus, and parked in that join without taking the work that it could.
    bool benched = false;
    bool may_steal = false;
    /// It was started in place of a blocked worker, and so joins the reserve before it leaves.
    bool is_spare = false;
    /// It is in a `ManagedBlock`. Only its own thread writes this, and so may read it freely.
    bool blocking = false;
    /// Set by whoever takes it off a list of sleepers. Read without the mutex.
    std::atomic<bool> roused{false};
  } duty;

  /// Whether the crew counts it as active while it is awake.
  [[nodiscard]] bool is_counted() const { return !is_guest() && !duty.blocking; }

  /// For a guest that came for a `join(f, g)`, that call's task.
  const Task* visit_ends_with = nullptr;

 private:
  enum class Role : bool { idle, joiner };

  void attach();
  void run(Task& task) noexcept;
  void run_own_tasks();
  Task* find_work();
  Task* pop_own(TaskDeque::Position lowest);
  Task* take_submission();
  bool reclaim(const Awaited& awaited);
  bool help_by_stealing(bool first_try);
  Task* steal(Role role, bool first_try);
  StealResult steal_from(Worker& victim, Role role, Task*& task);
  std::size_t choose_victim(std::size_t roster_size);
  void consider_bias();
  void set_lineage(std::uint64_t bits);

  TaskDeque deque_;
  Crew& crew_;
  Context& context_;
  Runtime& runtime_;
  const int index_;
  const std::size_t roster_place_;
  /// Nothing is recorded or charged, so forks may skip this class altogether.
  const bool plain_;
  const bool may_bias_;

  RandomStream random_;
  std::size_t last_victim_;
  /// Where the deque stood when the innermost task began: what is newer is that task's own.
  TaskDeque::Position frame_base_ = 0;
  /// Where the deque stood when it was last emptied. No task is ever below that.
  TaskDeque::Position emptied_at_ = 0;
  int help_depth_ = 0;
  std::vector<Task*> loot_;
  /// Holds the submitted function that it is running. Only `serve` takes those, so one is enough.
  ExecutedTask executed_;

  alignas(platform::cache_line) std::atomic<bool> present_{false};
  std::atomic<ThreadId> thread_id_{ThreadId::none};
  alignas(platform::cache_line) std::atomic<std::uint64_t> lineage_{0};
  alignas(platform::cache_line) std::atomic<std::int64_t> steals_{0};
  std::atomic<std::int64_t> submissions_taken_{0};
};

}  // namespace poolscope::detail
