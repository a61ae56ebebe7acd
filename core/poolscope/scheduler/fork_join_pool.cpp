#include "poolscope/scheduler/fork_join_pool.hpp"

#include "poolscope/scheduler/fork_join/crew.hpp"
#include "poolscope/scheduler/fork_join/slow_paths.hpp"

namespace poolscope {

using detail::Placement;

ForkJoinPool::ForkJoinPool(const ForkJoinOptions& options)
    : ForkJoinPool(Context::current(), options, false) {}

ForkJoinPool::ForkJoinPool(Context& context, const ForkJoinOptions& options, bool is_common)
    : crew_(std::make_unique<detail::Crew>(context, options, is_common)) {}

ForkJoinPool::~ForkJoinPool() { close(); }

void ForkJoinPool::close() { crew_->close(); }

bool ForkJoinPool::is_current() const {
  return detail::locals.worker != nullptr && &detail::locals.worker->crew() == crew_.get();
}

void ForkJoinPool::accept(Runnable&& task, const TaskOptions& options) {
  // A guest would have to run the task itself before it could leave.
  detail::Worker* const worker =
      is_current() && !detail::locals.worker->is_guest() ? detail::locals.worker : nullptr;
  detail::FutureState* const future = task.future();
  if (future == nullptr) {
    if (worker == nullptr) return crew_->submit(std::move(task), options.label);
    return worker->fork(*new detail::HeapExecutedTask(std::move(task)), options.label);
  }

  if (worker == nullptr) {
    future->placement = {crew_.get(), Placement::submitted};
    crew_->submit(*future, options.label);
  } else {
    future->placement = worker->next_placement();
    worker->fork(*future, options.label);
  }
  // Until it was queued the task was still ours, in case that threw.
  task.release_future();
}

void ForkJoinPool::run_and_wait(detail::JoinableTask& task, const TaskOptions& options) {
  crew_->submit(task, options.label);
  detail::join_slowly(task, {crew_.get(), Placement::submitted});
}

void ForkJoinPool::set_parallelism(int parallelism) { crew_->resize(parallelism); }

void ForkJoinPool::set_rules(const StealingRules& rules) { crew_->set_rules(rules); }

int ForkJoinPool::parallelism() const { return crew_->parallelism(); }

StealingRules ForkJoinPool::rules() const { return crew_->rules(); }

ForkJoinCounters ForkJoinPool::counters() const { return crew_->counters(); }

void ForkJoinPool::shutdown() {
  if (!crew_->is_common()) crew_->shutdown();
}

std::vector<Runnable> ForkJoinPool::shutdown_now() {
  if (!crew_->is_common()) crew_->stop();
  return {};
}

bool ForkJoinPool::await_termination(Duration timeout) {
  return crew_->termination().wait_until(detail::deadline_after(timeout),
                                         detail::Interruption::throws, {WaitReason::termination});
}

PoolPhase ForkJoinPool::phase() const { return crew_->phase(); }

PoolId ForkJoinPool::trace_id() const { return crew_->id(); }

}  // namespace poolscope
