#pragma once

#include <exception>

#include "poolscope/scheduler/executor.hpp"

// What every pool but the fork/join pool does with a task, from naming it to running it.
namespace poolscope::detail {

/// The task's id in the trace. Its future takes the first that it gets, to say what it waits for.
[[nodiscard]] TaskId identify(const Context& context, const Runnable& task);

/// Runs a task whose start has been recorded, records its end and destroys it. Returns what it
/// threw, unless its future keeps that.
[[nodiscard]] std::exception_ptr run_task(const Context& context, Runnable& task,
                                          TaskId id) noexcept;

/// Runs a task on the thread that submits it, and returns as `run_task` does.
[[nodiscard]] std::exception_ptr run_in_place(const Context& context, PoolId pool, Runnable& task,
                                              const Label& label);

}  // namespace poolscope::detail
