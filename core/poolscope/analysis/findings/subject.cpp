#include "poolscope/analysis/findings/subject.hpp"

#include <algorithm>

namespace poolscope::findings {

bool Inquiry::is_called(std::size_t job) const {
  return std::ranges::any_of(scenario.initial.jobs, [job](const auto& caller) {
    return std::ranges::count(caller->calls, job, &CallSite::job) > 0;
  });
}

Subject::Subject(const Inquiry& inquiry, PoolId pool, std::size_t position,
                 const std::optional<Stall>& run_stall)
    : run(inquiry),
      stall(run_stall),
      id(pool),
      index(position),
      spec(*run.scenario.initial.pools[index]),
      state(run.state.pool(id)),
      seen(run.evidence.pool(id, run.state.time())),
      cores(run.state.cores()),
      load(whole_load(seen)),
      overload(find_overload(seen)) {
  for (const auto& [name, figures] : seen.tasks) {
    // A request is numbered, unless it is a run of a periodic job.
    if (run.names.form(name) != NameForm::numbered && !is_timed(state.kind)) continue;
    const auto& specs = run.scenario.initial.jobs;
    const auto job = std::ranges::find(specs, run.names.text(name), &JobSpec::name);
    if (job == specs.end()) continue;
    jobs.push_back({figures, static_cast<std::size_t>(job - specs.begin()), (*job)->name});
  }
}

bool Subject::has_standing_queue() const {
  return overload || ratio(seen.longest_pressed_seconds, seen.active_seconds) >= 0.6 ||
         ratio(seen.pressed.seconds, seen.active_seconds) >= 0.9;
}

double Subject::unused_cores() const {
  return cores - ratio(seen.pressed.busy_cores, seen.pressed.seconds);
}

bool Subject::has_cores_to_spare() const { return unused_cores() >= 0.1 * cores; }

std::vector<std::size_t> Subject::own_jobs() const {
  std::vector<std::size_t> found;
  for (std::size_t job = 0; job < run.scenario.initial.jobs.size(); ++job) {
    if (run.job(job).pool == index) found.push_back(job);
  }
  return found;
}

}  // namespace poolscope::findings
