#pragma once

#include "poolscope/scheduler/fork_join/joinable_task.hpp"

// What forks and joins do when they cannot use the deque's fast path.
namespace poolscope::detail {

/// Lets a thread that is no fork/join worker fork, and help, as a guest of the common pool. Returns
/// whether it did, and so whether `end_visit` must follow.
bool begin_visit();
void end_visit() noexcept;

/// Queues a task in the calling worker's deque, or from any other thread in the common pool.
Placement fork_slowly(Task& task, const Label& label);
/// The rest of a fork whose push left the fast path.
[[gnu::cold]] void settle_fork() noexcept;
/// Returns once the task is done.
void join_slowly(JoinableTask& task, const Placement& placement) noexcept;

/// The two ends of `join(f, g)`, which is a visit if the calling thread is no worker.
[[gnu::cold]] void start_join(Task& task);
[[gnu::cold]] void finish_join(JoinableTask& task) noexcept;

}  // namespace poolscope::detail
