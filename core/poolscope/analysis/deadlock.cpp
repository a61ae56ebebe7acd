#include "poolscope/analysis/deadlock.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "poolscope/analysis/affected_pools.hpp"

namespace poolscope {
namespace {

using Threads = std::vector<ThreadId>;

/// What the thread waits for, if the trace says so and only that can end the wait.
std::optional<Wait> wait_of(ThreadId id, const ThreadState& thread) {
  if (thread.activity != Activity::blocked || thread.wait_is_timed) return std::nullopt;
  if (thread.awaited_semaphore != SemaphoreId::none) {
    return Wait{.thread = id, .semaphore = thread.awaited_semaphore};
  }
  const bool joins = thread.wait_reason == WaitReason::join && !thread.stack.empty();
  const TaskId task = joins ? thread.stack.back().awaited : thread.awaited;
  if (task == TaskId::none) return std::nullopt;
  return Wait{.thread = id, .task = TaskInfo{task}};
}

/// Takes every waiting thread to be stuck, then strikes out each that some other thread can
/// release, until none is left to strike out.
class WaitGraph {
 public:
  explicit WaitGraph(const TraceState& state) : state_(state) {
    for (const auto& [id, thread] : state.threads()) {
      if (const auto wait = wait_of(id, thread)) stuck_.emplace(id, *wait);
    }
  }

  std::optional<Deadlock> solve() {
    if (stuck_.empty()) return std::nullopt;
    locate_tasks();
    while (strike_out_some()) {
    }
    if (stuck_.empty()) return std::nullopt;

    Deadlock deadlock{.cycle = walk()};
    for (const auto& [id, wait] : stuck_) deadlock.stuck.push_back(id);
    const auto any = [&](auto test) { return std::ranges::any_of(deadlock.cycle, test); };
    if (is_lost(deadlock.cycle.back())) {
      deadlock.cause = Deadlock::Cause::lost_future;
    } else if (!any([](const Wait& wait) { return wait.pool != PoolId::none; }) &&
               any([](const Wait& wait) { return !wait.task; })) {
      deadlock.cause = Deadlock::Cause::resource;
    }
    return deadlock;
  }

 private:
  static bool is_lost(const Wait& wait) {
    return wait.task && wait.pool == PoolId::none && wait.runner == ThreadId::none;
  }
  [[nodiscard]] bool are_stuck(const Threads& threads) const {
    return !threads.empty() &&
           std::ranges::all_of(threads, [this](ThreadId id) { return stuck_.contains(id); });
  }

  void locate_tasks() {
    for (auto& [id, wait] : stuck_) {
      if (wait.task) sought_.emplace(wait.task->id, &wait);
    }
    if (sought_.empty()) return;
    for (const auto& [id, thread] : state_.threads()) {
      for (const Frame& frame : thread.stack) found(frame.task, PoolId::none, id);
    }

    // A queue matters only if its pool may be jammed, or to show that a task is not lost.
    const bool any_lost = std::ranges::any_of(state_.pools(), [](const PoolState& pool) {
      return pool.discarded > 0 || pool.phase >= PoolPhase::stopping;
    });
    for (std::size_t i = 0; i < state_.pools().size() && !sought_.empty(); ++i) {
      if (!any_lost && !are_stuck(takers(pool_at(i)))) continue;
      search(state_.pools()[i].hand_offs, pool_at(i));
      search(state_.pools()[i].submissions, pool_at(i));
    }
    for (const auto& [id, thread] : state_.threads()) {
      if (thread.deque.empty() || sought_.empty()) continue;
      if (any_lost || are_stuck(takers(thread.deque_pool))) search(thread.deque, thread.deque_pool);
    }
    if (!any_lost) std::erase_if(stuck_, [](const auto& entry) { return is_lost(entry.second); });
  }

  /// From both ends, since an awaited task is usually either next or just submitted.
  void search(TaskQueue queue, PoolId pool) {
    while (!queue.empty() && !sought_.empty()) {
      const TaskId next = queue.size() % 2 == 0 ? queue.oldest().id : queue.newest().id;
      found(*queue.take(next), pool, ThreadId::none);
    }
  }

  void found(const TaskInfo& task, PoolId pool, ThreadId runner) {
    const auto [first, last] = sought_.equal_range(task.id);
    for (auto each = first; each != last; ++each) {
      *each->second = {each->second->thread, task, pool, runner};
    }
    sought_.erase(first, last);
  }

  /// The threads that could start a task that is queued in the pool. None if a new one will.
  const Threads& takers(PoolId id) {
    const auto [entry, is_new] = takers_.try_emplace(id);
    Threads& threads = entry->second;
    if (!is_new) return threads;
    const PoolState& pool = state_.pool(id);
    if (pool.kind == PoolKind::mailbox) {
      const auto is_letter = [id](const Frame& frame) { return frame.borrower == id; };
      for (const auto& [thread_id, thread] : state_.threads()) {
        if (std::ranges::any_of(thread.stack, is_letter)) threads.push_back(thread_id);
      }
      if (threads.empty() && pool.host != PoolId::none) threads = takers(pool.host);
      return threads;
    }
    const bool starts_spare = pool.kind == PoolKind::fork_join && pool.active == 0;
    if (starts_spare || pool.size < pool.parallelism || !pool.hand_offs.empty()) return threads;
    std::ranges::copy_if(pool.workers, std::back_inserter(threads),
                         [](ThreadId worker) { return worker != ThreadId::none; });
    return threads;
  }

  /// The threads that hold the permits. None if one is free, or is held by work that has moved on
  /// from the task that asked for it.
  const Threads& holders(SemaphoreId id) {
    const auto [entry, is_new] = holders_.try_emplace(id);
    Threads& threads = entry->second;
    const SemaphoreState& semaphore = state_.semaphore(id);
    if (!is_new || std::ssize(semaphore.holders) < semaphore.permits) return threads;
    for (const Claim& claim : semaphore.holders) {
      if (!is_still_with_asker(claim)) return threads = {};
      threads.push_back(claim.thread);
    }
    // A thread that has been granted its permit stays blocked until it wakes.
    Threads waiting;
    for (const Claim& claim : semaphore.waiters) waiting.push_back(claim.thread);
    std::ranges::sort(waiting);
    const auto is_waking = [&](ThreadId holder) {
      return state_.thread(holder)->awaited_semaphore == id &&
             !std::ranges::binary_search(waiting, holder);
    };
    if (std::ranges::any_of(threads, is_waking)) threads.clear();
    return threads;
  }

  [[nodiscard]] bool is_still_with_asker(const Claim& claim) const {
    const ThreadState* const thread = state_.thread(claim.thread);
    const auto is_asker = [&](const Frame& frame) { return frame.task.id == claim.task.id; };
    return thread != nullptr &&
           (claim.task.id == TaskId::none || std::ranges::any_of(thread->stack, is_asker));
  }

  /// Any one of them can end the wait, which is for a permit or for a queued task.
  const Threads& releasers(const Wait& wait) {
    return wait.task ? takers(wait.pool) : holders(wait.semaphore);
  }

  bool strike_out_some() {
    std::unordered_map<const Threads*, bool> verdicts;
    const auto can_go_on = [&](const auto& entry) {
      const Wait& wait = entry.second;
      if (is_lost(wait)) return false;
      if (wait.runner != ThreadId::none) return !stuck_.contains(wait.runner);
      const auto [verdict, is_new] = verdicts.try_emplace(&releasers(wait));
      if (is_new) verdict->second = !are_stuck(*verdict->first);
      return verdict->second;
    };
    return std::erase_if(stuck_, can_go_on) > 0;
  }

  /// Follows the waits from the first stuck thread, and closes the cycle at the first chance.
  std::vector<Wait> walk() {
    std::vector<Wait> path{stuck_.begin()->second};
    while (!is_lost(path.back())) {
      const Wait last = path.back();
      const Threads next = last.runner != ThreadId::none ? Threads{last.runner} : releasers(last);
      const auto start = std::find_if(path.rbegin(), path.rend(), [&](const Wait& earlier) {
        return std::ranges::find(next, earlier.thread) != next.end();
      });
      if (start != path.rend()) return {std::prev(start.base()), path.end()};
      path.push_back(stuck_.at(next.front()));
    }
    return path;
  }

  const TraceState& state_;
  std::map<ThreadId, Wait> stuck_;
  std::unordered_multimap<TaskId, Wait*> sought_;
  std::map<PoolId, Threads> takers_;
  std::map<SemaphoreId, Threads> holders_;
};

}  // namespace

std::optional<Deadlock> find_deadlock(const TraceState& state) { return WaitGraph(state).solve(); }

}  // namespace poolscope
