#pragma once

#include <stdexcept>
#include <utility>
#include <vector>

#include "poolscope/scheduler/completion_service.hpp"

namespace poolscope {
namespace detail {

/// Cancels whatever in it is unfinished when it goes, however the call ends.
template <class T>
struct FutureBatch {
  FutureBatch() = default;
  FutureBatch(const FutureBatch&) = delete;
  FutureBatch& operator=(const FutureBatch&) = delete;
  ~FutureBatch() {
    // The last first, so that a worker freed by an interrupt does not start one of the others.
    for (auto each = futures.rbegin(); each != futures.rend(); ++each) each->cancel(Interrupt::yes);
  }

  std::vector<Future<T>> futures;
};

}  // namespace detail

/// Runs every task and waits for all, failures included. Returns their futures, all done, in the
/// order of the tasks. The time-out covers the whole batch, queueing too; what is then unfinished
/// is cancelled and interrupted. So it is when this throws `Rejected`, `Interrupted` or `Aborted`.
template <class Function, class T = detail::ResultOf<Function&>>
std::vector<Future<T>> invoke_all(Executor& executor, std::vector<Function> tasks,
                                  Duration timeout = Duration::max(),
                                  const TaskOptions& options = {}) {
  const Runtime& runtime = Context::current().runtime();
  const Instant deadline = after(runtime.now(), timeout);
  detail::FutureBatch<T> batch;
  batch.futures.reserve(tasks.size());
  for (Function& task : tasks) {
    auto& state = *new detail::FunctionState<Function>(std::move(task));
    batch.futures.emplace_back(state, detail::FirstFuture{});
    Runnable runnable(static_cast<detail::FutureState&>(state));
    // An executor that runs tasks on their caller can use up the time before all are submitted.
    if (deadline == never || runtime.now() < deadline)
      executor.execute(std::move(runnable), options);
  }
  for (const Future<T>& future : batch.futures) {
    if (!future.wait_until(deadline)) break;
  }
  return batch.futures;
}

/// Returns the result of the first task to succeed, and cancels and interrupts the rest. If all
/// fail, it throws what the last one threw. Also throws `TimedOut`, `Rejected`, `Interrupted`,
/// `Aborted`, and `std::invalid_argument` if there are no tasks.
template <class Function, class T = detail::ResultOf<Function&>>
T invoke_any(Executor& executor, std::vector<Function> tasks, Duration timeout = Duration::max(),
             const TaskOptions& options = {}) {
  if (tasks.empty()) throw std::invalid_argument("invoke_any needs at least one task");
  const Instant deadline = detail::deadline_after(timeout);
  CompletionService<T> service(executor);
  detail::FutureBatch<T> batch;
  batch.futures.reserve(tasks.size());
  for (std::size_t finished = 0;;) {
    // Looking between submissions spares the later tasks once one has succeeded.
    std::optional<Future<T>> done = service.poll();
    if (!done && batch.futures.size() < tasks.size()) {
      batch.futures.push_back(service.submit(std::move(tasks[batch.futures.size()]), options));
      continue;
    }
    if (!done) done = service.poll_until(deadline);
    if (!done) throw TimedOut();
    if (++finished == tasks.size() || done->state() == TaskState::succeeded) return done->get();
  }
}

}  // namespace poolscope
