#pragma once

#include "poolscope/scheduler/fork_join/deque_sync.hpp"
#include "poolscope/scheduler/fork_join/work_deque.hpp"
#include "poolscope/scheduler/task.hpp"

namespace poolscope::detail {

/// A class and not an alias, so that the runtime's thread-locals can name it.
class TaskDeque : public WorkDeque<Task, NativeSync> {};

}  // namespace poolscope::detail
