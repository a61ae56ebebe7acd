#include "poolscope/scenario/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "poolscope/runtime/real_runtime.hpp"
#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scenario/driver/driver.hpp"
#include "poolscope/scenario/limits.hpp"
#include "poolscope/scheduler/this_thread.hpp"

namespace poolscope {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t steps_per_advance = 1024;
/// The driver keeps its steps on the heap, so only nested joins use a thread's stack.
constexpr std::size_t stack_size = std::size_t{2} << 20;

}  // namespace

Run::Run(std::shared_ptr<const Scenario> scenario, StateSink& sink)
    : sink_(sink), scenario_(std::move(scenario)) {
  const Machine& machine = scenario_->initial.machine;
  std::unique_ptr<Runtime> runtime;
  if (scenario_->engine == Engine::sim) {
    auto clock = VirtualRuntime::create({.cores = machine.cores,
                                         .overheads = machine.overheads,
                                         .time_slice = machine.time_slice,
                                         .stack_size = stack_size});
    clock_ = clock.get();
    runtime = std::move(clock);
  } else {
    runtime = std::make_unique<RealRuntime>(machine.cores);
  }
  // A task's failure is an outcome in the report, and not something to print.
  context_ = std::make_unique<Context>(std::move(runtime),
                                       ContextOptions{.sink = &sink,
                                                      .seed = scenario_->seed,
                                                      .max_threads = machine.max_threads,
                                                      .on_uncaught = [](std::exception_ptr) {}});
  driver_ = std::make_unique<Driver>(*context_, *scenario_);
  director_ = context_->start_thread({.name = "actions", .external = true}, [this] {
    try {
      direct();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
    while (!context_->runtime().is_aborted()) context_->runtime().park(never);
    driver_->close();
  });
}

Run::~Run() {
  context_->recorder()->close();
  context_->abort();
  director_->join();
  context_.reset();
}

void Run::direct() {
  Runtime& runtime = context_->runtime();
  driver_->open();
  for (std::unique_lock lock(mutex_); !runtime.is_aborted(); lock.lock()) {
    const std::shared_ptr<const Scenario> scenario = scenario_;
    const std::size_t next = started_actions_;
    const Instant due = next < scenario->actions.size() ? scenario->actions[next].at : never;
    const bool is_due = clock_ != nullptr ? next < released_actions_ : due <= runtime.now();
    director_busy_ = is_due;
    if (is_due) ++started_actions_;
    lock.unlock();
    if (is_due) {
      driver_->perform(scenario->actions[next]);
    } else {
      runtime.park(clock_ != nullptr ? never : due);
    }
  }
}

Run::Status Run::advance() {
  const Status status = clock_ != nullptr ? advance_virtual() : advance_real();
  delivered_until_ = context_->recorder()->drain();
  if (const auto cause = driver_->refusal()) throw ScenarioError(scenario_->source, *cause);
  const std::scoped_lock lock(mutex_);
  try {
    if (failure_) std::rethrow_exception(failure_);
  } catch (const ThreadStartError& error) {
    throw ScenarioError(scenario_->source, error.what());
  }
  return status;
}

Run::Status Run::advance_virtual() {
  if (released_actions_ < scenario_->actions.size()) {
    if (reach(scenario_->actions[released_actions_])) {
      ++released_actions_;
      clock_->hurry(*director_);
    }
    return Status::running;
  }
  switch (clock_->advance(Instant(limits::run_time), steps_per_advance)) {
    case VirtualRuntime::Pause::budget:
      return Status::running;
    case VirtualRuntime::Pause::idle:
      return driver_->has_outstanding_work() ? Status::deadlocked : Status::finished;
    case VirtualRuntime::Pause::horizon:
      break;
  }
  throw ScenarioError(scenario_->source,
                      fmt::format("the run goes past the limit of {} years of virtual time",
                                  limits::run_time.count()));
}

/// Works towards the action's place among the events, and returns whether it is there.
bool Run::reach(const Action& action) {
  using Pause = VirtualRuntime::Pause;
  if (clock_->now() < action.at) {
    if (clock_->advance(action.at - 1ns, steps_per_advance) == Pause::budget) return false;
    clock_->skip_to(action.at);
    events_before_instant_ = delivered_events();
  }
  for (std::size_t step = 0; step < steps_per_advance; ++step) {
    if (delivered_events() - events_before_instant_ >= action.after_events) return true;
    if (clock_->advance(action.at, 1) != Pause::budget) return true;
  }
  return false;
}

EventCount Run::delivered_events() {
  context_->recorder()->drain();
  return sink_.head().event_count();
}

Run::Status Run::advance_real() {
  using Motion = RealRuntime::Motion;
  auto& runtime = static_cast<RealRuntime&>(context_->runtime());
  {
    const std::scoped_lock lock(mutex_);
    const auto to_come = std::span(scenario_->actions).subspan(started_actions_);
    const auto is_awaited = [&](const Action& action) {
      return action.may_add_work() || action.at <= runtime.now();
    };
    if (director_busy_ || std::ranges::any_of(to_come, is_awaited)) return Status::running;
  }
  if (!driver_->has_outstanding_work()) {
    return runtime.motion() == Motion::moving ? Status::running : Status::finished;
  }
  // The director waits for a deadline while any action remains. The work may have ended just now.
  return runtime.motion() == Motion::still && driver_->has_outstanding_work() ? Status::deadlocked
                                                                              : Status::running;
}

void Run::amend(const Amendment& amendment) {
  const std::scoped_lock lock(mutex_);
  scenario_ = amendment(context_->runtime().now() + 1ns);
  if (clock_ == nullptr) director_->unpark();
}

RunOutcome run_to_end(std::shared_ptr<const Scenario> scenario, StateSink& sink,
                      const std::function<bool()>& stop) {
  const bool real_time = scenario->engine == Engine::live;
  Run run(std::move(scenario), sink);
  for (;;) {
    const Run::Status status = run.advance();
    if (status == Run::Status::finished) return RunOutcome::finished;
    if (status == Run::Status::deadlocked) return RunOutcome::deadlock;
    if (stop && stop()) return RunOutcome::stopped;
    if (real_time) this_thread::sleep_for(5ms);
  }
}

}  // namespace poolscope
