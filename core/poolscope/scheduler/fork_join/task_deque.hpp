#pragma once

#include "poolscope/scheduler/fork_join/deque_sync.hpp"
#include "poolscope/scheduler/fork_join/task_blocks.hpp"
#include "poolscope/scheduler/fork_join/work_deque.hpp"
#include "poolscope/scheduler/task.hpp"

namespace poolscope::detail {

/// A worker's deque, with all else that a fork's fast path needs.
class TaskDeque : public WorkDeque<Task, NativeSync> {
 public:
  explicit TaskDeque(Crew& crew) : crew_(crew) {}

  [[nodiscard]] Placement next_placement() const { return {&crew_, next_position()}; }
  TaskBlocks& blocks() { return blocks_; }

 private:
  alignas(platform::cache_line) Crew& crew_;
  TaskBlocks blocks_;
};

}  // namespace poolscope::detail
