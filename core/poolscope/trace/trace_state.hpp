#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "poolscope/runtime/event.hpp"
#include "poolscope/trace/task_queue.hpp"

namespace poolscope {

/// A task on a thread's stack, or a named part of one.
struct Frame {
  TaskInfo task;
  bool is_part = false;
  /// The task that it is stalled on in a join.
  TaskId awaited = TaskId::none;
};

/// A computation or a sleep of known length.
struct StepProgress {
  Duration planned{};
  Duration done{};
  /// When it last started to make progress; `never` while it waits for a core.
  Instant since;

  [[nodiscard]] Duration done_at(Instant time) const;
};

enum class Activity : std::uint8_t { idle, running, searching, blocked, parked };

struct ThreadState {
  NameId name = NameId::none;
  /// The pool that it is a worker of, and its place there.
  PoolId pool = PoolId::none;
  int index = TaskInfo::outsider;
  /// The pool that its deque belongs to, which for a guest is another.
  PoolId deque_pool = PoolId::none;

  Activity activity = Activity::idle;
  WaitReason wait_reason = WaitReason::sleep;
  bool awaits_core = false;
  bool declared_blocking = false;
  std::optional<StepProgress> step;
  std::vector<Frame> stack;
  TaskQueue deque;

  /// As its pool counts it: not idle, not parked in a join, not in declared blocking.
  [[nodiscard]] bool is_active() const;
};

struct PoolState {
  NameId name = NameId::none;
  PoolKind kind = PoolKind::fork_join;
  PoolPhase phase = PoolPhase::running;
  StealingRules rules;
  int parallelism = 0;
  /// By index, with `ThreadId::none` where there is no worker now.
  std::vector<ThreadId> workers;
  TaskQueue submissions;

  int size = 0;
  int active = 0;
  /// Workers with a task on their stack.
  int occupied = 0;
  /// Tasks in deques.
  std::int64_t queued = 0;
  std::int64_t steals = 0;
  std::int64_t failed_steals = 0;
  std::int64_t rejected = 0;
  std::int64_t finished = 0;
};

/// An event that a person would notice and that the stage acts out.
struct Beat {
  Event event;
  /// The task that it concerns, and the pool and worker where it happened.
  TaskInfo task;
  PoolId pool = PoolId::none;
  int worker = TaskInfo::outsider;
};
[[nodiscard]] bool is_beat(const Event& event);

/// The exact state of every pool, thread and queue after some number of events. It holds only what
/// is unfinished, and is the one interpreter of events that reports and views share.
class TraceState {
 public:
  /// Throws `std::logic_error` for an event that cannot follow the ones before it.
  void apply(const Event& event);

  [[nodiscard]] std::uint64_t event_count() const { return event_count_; }
  /// Of the last event.
  [[nodiscard]] Instant time() const { return time_; }
  [[nodiscard]] int cores() const { return cores_; }

  /// In order of creation: a pool's id is its position plus one.
  [[nodiscard]] const std::vector<PoolState>& pools() const { return pools_; }
  [[nodiscard]] const PoolState& pool(PoolId id) const;
  [[nodiscard]] const std::unordered_map<ThreadId, ThreadState>& threads() const {
    return threads_;
  }
  /// Null before the thread's first event and after its last.
  [[nodiscard]] const ThreadState* thread(ThreadId id) const;
  [[nodiscard]] const std::optional<Beat>& last_beat() const { return last_beat_; }

  /// Tasks that are queued or running.
  [[nodiscard]] std::int64_t open_tasks() const { return open_tasks_; }
  /// How long there have been open tasks, up to `time`, which is no earlier than the last event.
  [[nodiscard]] Duration busy_time(Instant time) const;
  /// The computing and sleeping that tasks have done up to `time`, in seconds.
  [[nodiscard]] double work_seconds(Instant time) const;
  [[nodiscard]] Duration span() const { return span_; }

  /// About how many words a copy takes.
  [[nodiscard]] std::size_t weight() const;

 private:
  class Interpreter;

  std::uint64_t event_count_ = 0;
  Instant time_;
  int cores_ = 0;
  std::vector<PoolState> pools_;
  std::unordered_map<ThreadId, ThreadState> threads_;
  std::optional<Beat> last_beat_;
  std::int64_t open_tasks_ = 0;
  Duration busy_time_{};
  /// In nanoseconds, which a double holds exactly for a hundred days and never overflows.
  double finished_work_ = 0;
  Duration span_{};
};

}  // namespace poolscope
