#include "poolscope/scenario/reader/census.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "poolscope/scenario/limits.hpp"
#include "poolscope/scenario/quantities.hpp"

namespace poolscope {

void Census::take(const Settings& settings, const Place* change) {
  tasks_.assign(settings.jobs.size(), 0);
  depths_.assign(settings.jobs.size(), 0);
  arriving_ = 0;
  std::int64_t submitters = 0;
  std::vector<std::size_t> callers;
  for (std::size_t job = 0; job < settings.jobs.size(); ++job) {
    visit(settings, job, callers);
    const Place& place = change != nullptr ? *change : settings.jobs[job]->place;
    for (const Arrival& arrival : settings.jobs[job]->arrivals) {
      arriving_ += arrival.expected_count(settings.load) * tasks_[job];
      submitters += arrival.clients;
    }
    check_tasks(place);
    if (submitters > limits::threads) {
      throw ScenarioError(place,
                          fmt::format("each arrival entry and each client has a thread, and "
                                      "{} are over the limit of {} threads",
                                      format_count(submitters), format_count(limits::threads)));
    }
  }
}

void Census::visit(const Settings& settings, std::size_t job, std::vector<std::size_t>& callers) {
  if (depths_[job] > 0) return;
  const JobSpec& spec = *settings.jobs[job];
  int depth = spec.depth;
  callers.push_back(job);
  for (const CallSite& call : spec.calls) {
    if (auto caller = std::ranges::find(callers, call.job); caller != callers.end()) {
      std::string circle;
      for (; caller != callers.end(); ++caller) circle += settings.jobs[*caller]->name + " → ";
      throw ScenarioError(
          call.place,
          fmt::format("call: the job \"{0}\" calls itself ({1}{0}), so its nesting would be over "
                      "the limit of {2} deep",
                      settings.jobs[call.job]->name, circle, limits::nesting));
    }
    visit(settings, call.job, callers);
    depth = std::max(depth, call.depth + depths_[call.job]);
    if (depth > limits::nesting) {
      throw ScenarioError(call.place,
                          fmt::format("call: steps and calls are nested over the limit of {} deep",
                                      limits::nesting));
    }
  }
  callers.pop_back();
  depths_[job] = depth;
  // Kept finite, so that a job with no requests counts for nothing.
  constexpr double beyond_counting = 1e200;
  const double within = spec.steps->tasks(tasks_);
  tasks_[job] = 1 + (within < beyond_counting ? within : beyond_counting);
}

void Census::submit(std::size_t job, int count, const Place& place) {
  submitted_ += count * tasks_[job];
  check_tasks(place);
}

void Census::check_tasks(const Place& place) const {
  if (arriving_ + submitted_ <= limits::tasks) return;
  throw ScenarioError(
      place, fmt::format("this would make about {:.2g} tasks, over the limit of {} in a run",
                         arriving_ + submitted_, format_count(limits::tasks)));
}

}  // namespace poolscope
