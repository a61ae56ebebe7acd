#include <algorithm>

#include "poolscope/analysis/findings/rules.hpp"

namespace poolscope::findings {
namespace {

/// A job is long beside another if it runs this many times as long.
constexpr double long_factor = 10;

/// The long job that is most in its way, if long jobs are most of what it waits behind.
const JobFigures* obstacle_to(const Subject& pool, const JobFigures& job) {
  if (job.finished == 0 || job.mean_wait() < 5 * job.mean_run()) return nullptr;
  const JobFigures* worst = nullptr;
  double obstructing = 0;
  for (const JobFigures& other : pool.jobs) {
    if (other.mean_run() < long_factor * job.mean_run() || other.index == job.index) continue;
    obstructing += other.obstructing_seconds;
    if (worst == nullptr || other.obstructing_seconds > worst->obstructing_seconds) worst = &other;
  }
  const bool is_held_up = worst != nullptr && obstructing >= 0.5 * pool.seen.pressed.busy() &&
                          job.mean_wait() >= 0.1 * worst->mean_run() &&
                          job.longest_hold_up.value > Duration::zero();
  return is_held_up ? worst : nullptr;
}

}  // namespace

std::optional<Finding> head_of_line(const Subject& pool) {
  std::vector<JobFigures> shortest_first = pool.jobs;
  std::ranges::stable_sort(shortest_first, {}, &JobFigures::mean_run);
  for (const JobFigures& job : shortest_first) {
    const JobFigures* const obstacle = obstacle_to(pool, job);
    if (obstacle == nullptr) continue;
    const double span = to_seconds(job.last_due - job.first_due) + obstacle->mean_run();
    const int threads = with_headroom(2 * ratio(job.run_seconds, span));
    return Finding{
        .title = "Short jobs wait behind long ones",
        .text = fmt::format("{} needs {} but waits {} on average, and up to {}, because it shares "
                            "the {} of {} with "
                            "{}, which keeps one for {}.",
                            named(job.name), time_of(job.mean_run()), time_of(job.mean_wait()),
                            time_of(job.longest_hold_up.value),
                            counted(pool.seen.peak_threads.value, "thread"), named(pool.spec.name),
                            named(obstacle->name), time_of(obstacle->mean_run())),
        .moment = job.longest_hold_up.time,
        .fix = give_own_pools(pool.run, {job.index}, fixed_pool(threads))};
  }
  return std::nullopt;
}

}  // namespace poolscope::findings
