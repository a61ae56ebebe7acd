#include "poolscope/analysis/metrics.hpp"

#include <algorithm>

#include "poolscope/analysis/affected_pools.hpp"

namespace poolscope {

double Metrics::ThreadTime::Mark::integral_at(Instant later) const {
  return integral + threads * static_cast<double>((later - time).count());
}

void Metrics::ThreadTime::set(int threads, Instant time, Instant last_task_end) {
  if (threads == latest_.threads) return;
  if (latest_.time <= last_task_end) at_task_end_ = latest_;
  latest_ = {time, threads, latest_.integral_at(time)};
}

double Metrics::ThreadTime::until(Instant last_task_end) const {
  return (latest_.time <= last_task_end ? latest_ : at_task_end_).integral_at(last_task_end);
}

Metrics::Metrics(std::shared_ptr<const Scenario> scenario)
    : scenario_(std::move(scenario)), jobs_(scenario_->initial.jobs.size()) {}

void Metrics::observe(const Event& event, const TraceState& after) {
  if (event.is<event::Finished>()) last_task_end_ = event.time;
  if (event.is<event::RequestArrived, event::RequestStarted, event::RequestRetried,
               event::RequestEnded>()) {
    observe_request(event);
  } else if (const auto* granted = event.as<event::PermitGranted>()) {
    observe_resource(granted->semaphore, after).waits.add(granted->waited);
  } else if (const auto* released = event.as<event::PermitReleased>()) {
    observe_resource(released->semaphore, after);
  } else if (const auto* changed = event.as<event::PermitsChanged>()) {
    observe_resource(changed->semaphore, after);
  } else if (!event.is<event::Blocked, event::Resumed, event::Parked, event::Woken,
                       event::Computing>()) {
    for_affected_pools(event, after, [&](PoolId pool) { observe_pool(pool, after); });
  }
}

Metrics::ResourceFigures& Metrics::observe_resource(SemaphoreId id, const TraceState& after) {
  if (resources_.size() < after.semaphores().size()) resources_.resize(after.semaphores().size());
  ResourceFigures& figures = resources_[static_cast<std::size_t>(id) - 1];
  const SemaphoreState& semaphore = after.semaphore(id);
  const int held = static_cast<int>(semaphore.holders.size());
  // A permit that has been taken away lasts until its holder lets go.
  figures.permits.set(std::max(semaphore.permits, held), after.time(), last_task_end_);
  figures.held.set(held, after.time(), last_task_end_);
  return figures;
}

void Metrics::observe_pool(PoolId id, const TraceState& after) {
  if (pools_.size() < after.pools().size()) pools_.resize(after.pools().size());
  const PoolState& pool = after.pool(id);
  PoolFigures& figures = pools_[pool_position(id)];
  PoolReport& report = figures.report;
  report.peak_threads = std::max(report.peak_threads, pool.size);
  report.peak_queued = std::max(report.peak_queued, waiting_tasks(pool));
  figures.alive.set(pool.size, after.time(), last_task_end_);
  figures.occupied.set(pool.occupied, after.time(), last_task_end_);
}

Metrics::JobFigures* Metrics::counted(JobId job, Instant due) {
  return due >= Instant(scenario_->warmup) ? &jobs_.at(static_cast<std::size_t>(job)) : nullptr;
}

void Metrics::observe_request(const Event& event) {
  if (const auto* arrived = event.as<event::RequestArrived>()) {
    if (JobFigures* const job = counted(arrived->job, arrived->due)) ++job->report.arrived;
  } else if (const auto* started = event.as<event::RequestStarted>()) {
    JobFigures* const job = counted(started->job, started->due - started->since_first);
    if (job != nullptr) job->waits.add(event.time - started->due);
  } else if (const auto* retried = event.as<event::RequestRetried>()) {
    if (JobFigures* const job = counted(retried->job, retried->due)) ++job->report.retries;
  } else if (const auto* ended = event.as<event::RequestEnded>()) {
    JobFigures* const job = counted(ended->job, ended->due);
    if (job == nullptr) return;
    switch (ended->outcome) {
      case RequestOutcome::completed:
        ++job->report.completed;
        job->latencies.add(event.time - ended->due);
        break;
      case RequestOutcome::rejected:
        ++job->report.rejected;
        break;
      case RequestOutcome::failed:
        ++job->report.failed;
        break;
      case RequestOutcome::cancelled:
        ++job->report.cancelled;
        break;
      case RequestOutcome::timed_out:
        ++job->report.timed_out;
        break;
    }
  }
}

Report Metrics::report(const TraceState& state, const Names& names, RunOutcome outcome) const {
  Report report{.name = scenario_->name,
                .engine = scenario_->engine,
                .seed = scenario_->seed,
                .outcome = outcome,
                .makespan = last_task_end_.time_since_epoch(),
                .work_s = state.work_seconds(state.time()),
                .span = state.span()};

  for (std::size_t i = 0; i < pools_.size(); ++i) {
    PoolReport& pool = report.pools.emplace_back(pools_[i].report);
    pool.name = names.text(state.pools()[i].name);
    pool.rejected = state.pools()[i].rejected;
    pool.caller_ran = state.pools()[i].caller_ran;
    pool.steals = state.pools()[i].steals;
    const double lifetimes = pools_[i].alive.until(last_task_end_);
    if (lifetimes > 0) pool.utilization = pools_[i].occupied.until(last_task_end_) / lifetimes;
  }

  for (std::size_t i = 0; i < resources_.size(); ++i) {
    const ResourceFigures& figures = resources_[i];
    const double offered = figures.permits.until(last_task_end_);
    report.resources.push_back({names.text(state.semaphores()[i].name),
                                offered > 0 ? figures.held.until(last_task_end_) / offered : 0,
                                state.semaphores()[i].timeouts, figures.waits.summary()});
  }

  const double measured_s = to_seconds(report.makespan - scenario_->warmup);
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    JobReport& job = report.jobs.emplace_back(jobs_[i].report);
    job.name = scenario_->initial.jobs[i]->name;
    if (measured_s > 0) job.throughput_per_s = static_cast<double>(job.completed) / measured_s;
    job.wait = jobs_[i].waits.summary();
    job.latency = jobs_[i].latencies.summary();
  }
  return report;
}

}  // namespace poolscope
