#include "poolscope/scheduler/fork_join_pool.hpp"

#include "poolscope/scheduler/fork_join/crew.hpp"
#include "poolscope/scheduler/fork_join/slow_paths.hpp"

namespace poolscope {
namespace {

using detail::Placement;

/// A task from `execute`, which nobody waits for.
class ExecutedTask final : public detail::Task {
 public:
  explicit ExecutedTask(Runnable&& runnable) : runnable_(std::move(runnable)) {}

  TaskEnding run() noexcept override {
    try {
      runnable_();
      return TaskEnding::returned;
    } catch (...) {
      Context::current().report_uncaught(std::current_exception());
      return TaskEnding::threw;
    }
  }
  void cancel() noexcept override {}
  void finish() noexcept override { delete this; }

 private:
  Runnable runnable_;
};

}  // namespace

ForkJoinPool::ForkJoinPool(const ForkJoinOptions& options)
    : ForkJoinPool(Context::current(), options, false) {}

ForkJoinPool::ForkJoinPool(Context& context, const ForkJoinOptions& options, bool is_common)
    : crew_(std::make_unique<detail::Crew>(context, options, is_common)) {}

ForkJoinPool::~ForkJoinPool() { close(); }

void ForkJoinPool::close() {
  crew_->shutdown();
  crew_->termination().wait_until(never, detail::Interruption::ignored, {WaitReason::termination});
  crew_->join_threads();
}

bool ForkJoinPool::is_current() const {
  return detail::locals.worker != nullptr && &detail::locals.worker->crew() == crew_.get();
}

void ForkJoinPool::accept(Runnable&& task, const TaskOptions& options) {
  // A guest would have to run the task itself before it could leave.
  detail::Worker* const worker =
      is_current() && !detail::locals.worker->is_guest() ? detail::locals.worker : nullptr;
  const auto queue = [&](detail::Task& queued) {
    if (worker != nullptr) {
      worker->fork(queued, options.label);
    } else {
      crew_->submit(queued, options.label);
    }
  };

  // Once queued, a task may finish and free itself at any time; until then it is still ours.
  if (detail::FutureState* const future = task.future()) {
    future->placement =
        worker != nullptr ? worker->next_placement() : Placement{crew_.get(), Placement::submitted};
    queue(*future);
    task.release_future();
  } else {
    auto executed = std::make_unique<ExecutedTask>(std::move(task));
    queue(*executed);
    std::ignore = executed.release();
  }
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

}  // namespace poolscope
