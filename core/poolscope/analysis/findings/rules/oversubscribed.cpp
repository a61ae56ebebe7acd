#include <algorithm>

#include "poolscope/analysis/findings/rules.hpp"

namespace poolscope::findings {

std::optional<Finding> oversubscribed(const Subject& pool) {
  const TraceState& state = pool.run.state;
  const MachineEvidence machine = pool.run.evidence.machine(state.time());
  const double crowd = ratio(machine.crowd_seconds, machine.crowded_seconds);
  const bool is_lasting =
      machine.crowded_seconds >= 0.25 * to_seconds(state.busy_time(state.time()));
  const bool is_to_blame = pool.seen.peak_threads.value > pool.cores &&
                           pool.seen.total.usage.runnable() >= 0.25 * machine.crowd_seconds &&
                           pool.seen.planned_cpu_seconds >= 0.1 * machine.core_seconds;
  if (crowd == 0 || !is_lasting || !is_to_blame) return std::nullopt;

  // On real threads the time spent runnable includes the wait for a core, so only the plan counts.
  const Usage& usage = pool.seen.total.usage;
  const double blocked = ratio(usage.busy() - usage.runnable(), pool.seen.planned_cpu_seconds);
  const int threads =
      static_cast<int>(std::min(std::round(pool.cores * (1 + blocked)), pool.load.threads / 2));
  return Finding{
      .title = "Too many threads for the cores",
      .text = fmt::format(
          "For {}, on average {} wanted to compute on {}, and {} had up to {}. They take turns, so "
          "computing takes {} times as long and no more gets done.",
          time_of(machine.crowded_seconds), counted(crowd, "thread"), counted(pool.cores, "core"),
          named(pool.spec.name), counted(pool.seen.peak_threads.value, "thread"),
          number(crowd / pool.cores)),
      .moment = machine.peak_runnable.time,
      .fix = resize(pool, std::max(pool.cores, threads))};
}

}  // namespace poolscope::findings
