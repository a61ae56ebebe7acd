#include "poolscope/analysis/findings/diagnose.hpp"

#include <algorithm>
#include <set>

#include "poolscope/analysis/affected_pools.hpp"
#include "poolscope/analysis/findings/rules.hpp"

namespace poolscope::findings {
namespace {

struct Entry {
  std::string_view id;
  Rule* rule;
  /// Later rules whose findings in the same pool would be its symptoms.
  std::vector<Rule*> explains;
};

/// In order of importance.
const std::vector<Entry>& entries() {
  static const std::vector<Entry> all{
      {"starvation-deadlock", starvation_deadlock},
      {"resource-deadlock", resource_deadlock},
      {"lost-future", lost_future},
      {"resource-bottleneck",
       resource_bottleneck,
       {max_never_reached, overload, burst_rejections, too_coarse}},
      {"abandoned-work", abandoned_work, {burst_rejections}},
      {"blocking-in-fork-join", blocking_in_fork_join, {idle_cores, overload, too_coarse}},
      {"late-schedule", late_schedule, {head_of_line, idle_cores, overload}},
      {"max-never-reached", max_never_reached, {idle_cores, overload}},
      {"thread-explosion", thread_explosion, {burst_rejections}},
      {"too-fine", too_fine, {idle_cores, too_coarse}},
      {"oversubscribed", oversubscribed},
      {"head-of-line", head_of_line},
      {"idle-cores", idle_cores, {too_coarse}},
      {"overload", overload, {burst_rejections}},
      {"burst-rejections", burst_rejections},
      {"too-coarse", too_coarse}};
  return all;
}

/// The scenario's pools are opened in order, and before any that the driver has for itself.
std::vector<Subject> subjects_of(const Inquiry& run, const std::optional<Stall>& stall) {
  std::vector<Subject> subjects;
  std::set<std::size_t> taken;
  const auto& specs = run.scenario.initial.pools;
  for (std::size_t i = 0; i < run.state.pools().size(); ++i) {
    const auto spec = std::ranges::find(specs, run.name_of(pool_at(i)), &PoolSpec::name);
    if (spec != specs.end() && taken.insert(spec - specs.begin()).second) {
      subjects.emplace_back(run, pool_at(i), spec - specs.begin(), stall);
    }
  }
  return subjects;
}

/// A pool whose threads mostly wait for other tasks backs up because of where those run.
bool only_passes_on(const Subject& pool) {
  const Usage& usage = pool.seen.total.usage;
  return ratio(usage.of(Doing::awaiting_future), usage.busy()) >= 0.5;
}

bool calls(const Subject& caller, const Subject& callee) {
  const Inquiry& run = caller.run;
  return std::ranges::any_of(caller.jobs, [&](const JobFigures& job) {
    return std::ranges::any_of(run.job(job.index).calls, [&](const CallSite& site) {
      return run.job(site.job).pool == callee.index;
    });
  });
}

/// Callers that wait for their answers shield the pool that is really too small.
void follow_overload(const Subject& caller, std::vector<Subject>& pools) {
  if (!caller.overload || !only_passes_on(caller)) return;
  for (Subject& callee : pools) {
    if (callee.overload || !calls(caller, callee)) continue;
    callee.overload = passed_on(*caller.overload, caller.seen, callee.seen);
    if (!callee.overload) continue;
    callee.piles_up_in = caller.piles_up_in != nullptr ? caller.piles_up_in : &caller;
    follow_overload(callee, pools);
  }
}

bool is_backing_up(Rule* rule) {
  return rule == overload || rule == max_never_reached || rule == burst_rejections;
}

}  // namespace

std::vector<Finding> diagnose(const Inquiry& run) {
  const std::optional<Stall> stall = find_stall(run);
  std::vector<Subject> pools = subjects_of(run, stall);
  for (const Subject& pool : pools) follow_overload(pool, pools);
  std::vector<std::set<Rule*>> explained(pools.size());
  // Each with its pool, if a slow pool behind that one would explain it.
  std::vector<std::pair<Finding, const Subject*>> found;
  std::vector<const Subject*> slow;
  for (const auto& [id, rule, explains] : entries()) {
    for (std::size_t i = 0; i < pools.size(); ++i) {
      if (explained[i].contains(rule)) continue;
      std::optional<Finding> finding = rule(pools[i]);
      if (!finding) continue;
      finding->id = id;
      finding->pool = pools[i].spec.name;
      // Whatever else a deadlocked run shows is the work piling up behind the deadlock.
      if (stall) return {*finding};
      explained[i].insert(explains.begin(), explains.end());
      const bool passes_on = only_passes_on(pools[i]);
      if (!passes_on && (pools[i].has_standing_queue() || rule == resource_bottleneck)) {
        slow.push_back(&pools[i]);
      }
      found.emplace_back(*finding, passes_on && is_backing_up(rule) ? &pools[i] : nullptr);
    }
  }
  std::vector<Finding> causes;
  for (auto& entry : found) {
    const auto holds_it_up = [&](const Subject* behind) {
      return behind->piles_up_in != nullptr || calls(*entry.second, *behind);
    };
    if (entry.second == nullptr || std::ranges::none_of(slow, holds_it_up)) {
      causes.push_back(std::move(entry.first));
    }
  }
  return causes;
}

}  // namespace poolscope::findings
