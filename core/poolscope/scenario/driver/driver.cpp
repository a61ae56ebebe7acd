#include "poolscope/scenario/driver/driver.hpp"

#include <algorithm>

#include "poolscope/runtime/virtual_runtime.hpp"
#include "poolscope/scheduler/executor.hpp"

namespace poolscope {

Driver::Driver(Context& context, const Scenario& scenario)
    : ledger_(context), random_(scenario.seed), settings_(scenario.initial), threads_(context) {}

void Driver::open() {
  for (const auto& spec : settings_.pools) pools_.push_back(spec->open());
  for (std::size_t job = 0; job < settings_.jobs.size(); ++job) {
    sources_.emplace_back(ledger_, pools_, JobId(job), settings_.jobs[job], random_.branch(job));
  }
  for (std::size_t job = 0; job < sources_.size(); ++job) update_submitters(job, Instant{});
}

void Driver::update_submitters(std::size_t job, Instant now) {
  Source& source = sources_[job];
  const std::vector<Arrival>& arrivals = settings_.jobs[job]->arrivals;
  const Arrival none{.count = 0};
  for (std::size_t entry = 0; entry < std::max(arrivals.size(), source.submitters.size());
       ++entry) {
    if (entry == source.submitters.size()) {
      source.submitters.emplace_back(ledger_, source.job, source.random.branch(entry + 1));
    }
    source.submitters[entry].change(entry < arrivals.size() ? arrivals[entry] : none,
                                    settings_.load, now, threads_);
  }
}

void Driver::change_machine(const Machine& machine) {
  Context& context = ledger_.context;
  context.set_max_threads(machine.max_threads);
  if (context.runtime().cores() != machine.cores) {
    context.record(event::MachineSized{machine.cores});
    context.runtime().set_cores(machine.cores);
  }
  if (auto* const clock = dynamic_cast<VirtualRuntime*>(&context.runtime())) {
    clock->set_costs(machine.overheads, machine.time_slice);
  }
}

void Driver::perform(const Action& action) {
  settings_.apply(action);
  if (action.machine) change_machine(*action.machine);
  for (const auto& [pool, spec] : action.pools) pools_[pool]->change(*spec);
  for (const auto& [job, spec] : action.jobs) {
    sources_[job].job.change(spec);
    update_submitters(job, action.at);
  }
  if (action.load) {
    for (std::size_t job = 0; job < sources_.size(); ++job) update_submitters(job, action.at);
  }

  const Runtime& runtime = ledger_.context.runtime();
  for (const std::size_t job : action.submit) {
    Source& source = sources_[job];
    for (int i = 0; i < action.submit_count && !runtime.is_aborted(); ++i) {
      source.job.submit(action.at, source.random.branch(0).branch(source.submitted_by_action++));
    }
  }
  for (const std::size_t job : action.cancel) sources_[job].job.cancel();
  for (const std::size_t pool : action.shutdown) pools_[pool]->executor().shutdown();
  for (const std::size_t pool : action.shutdown_now) pools_[pool]->executor().shutdown_now();
}

void Driver::close() {
  for (const auto& pool : pools_) pool->executor().shutdown_now();
  threads_.join_all();
  pools_.clear();
}

bool Driver::is_quiet() const {
  return std::ranges::all_of(pools_, [](const auto& pool) { return pool->is_quiet(); });
}

}  // namespace poolscope
