#include <algorithm>
#include <map>

#include "poolscope/analysis/findings/rules.hpp"

namespace poolscope::findings {
namespace {

/// The most permits that one task holds.
std::int64_t most_held(const SemaphoreState& semaphore) {
  std::map<TaskId, std::int64_t> held;
  std::int64_t most = 1;
  for (const Claim& claim : semaphore.holders) most = std::max(most, ++held[claim.task.id]);
  return most;
}

/// Swaps each pair of nested holds whose names are not in alphabetical order.
std::optional<Fix> order_holds(const Subject& pool) {
  std::vector<std::pair<WrittenStep, std::string>> holds;
  for (const WrittenStep& step : written_steps(pool)) {
    if (step.has("hold")) holds.emplace_back(step, step.table->find("hold")->text);
  }
  Fix fix{"Take the permits in one order everywhere"};
  for (auto outer = holds.begin(); outer != holds.end(); ++outer) {
    for (auto inner = outer + 1; inner != holds.end(); ++inner) {
      if (inner->first.path.starts_with(outer->first.path + ".") && inner->second < outer->second) {
        std::swap(inner->second, outer->second);
      }
    }
    if (outer->second != outer->first.table->find("hold")->text) {
      fix.edits.push_back(outer->first.set("hold", quote_toml(outer->second)));
    }
  }
  return fix.edits.empty() ? std::nullopt : std::optional(fix);
}

/// With one permit more than all the tasks can hold while they wait, one of them always goes on.
Fix add_permits(const Subject& pool) {
  const SemaphoreId id = pool.stall->semaphores.front();
  const SemaphoreState& semaphore = pool.run.state.semaphore(id);
  std::int64_t tasks = 0;
  for (const SemaphoreId each : pool.stall->semaphores) {
    tasks += std::ssize(pool.run.state.semaphore(each).waiters);
  }
  const std::int64_t permits =
      std::max<std::int64_t>(tasks, pool.state.size) * most_held(semaphore) + 1;
  return {fmt::format("Give {} {}", named(pool.run.name_of(id)), counted(permits, "permit")),
          {set_permits(id, pool.run, permits)}};
}

}  // namespace

std::optional<Finding> resource_deadlock(const Subject& pool) {
  if (!pool.is_stalled_by(Deadlock::Cause::resource)) return std::nullopt;
  std::vector<std::string> parts;
  for (const SemaphoreId id : pool.stall->semaphores) {
    const SemaphoreState& semaphore = pool.run.state.semaphore(id);
    parts.push_back(fmt::format("{} has {}, none free, and {} waiting", named(pool.run.name_of(id)),
                                counted(semaphore.permits, "permit"),
                                counted(semaphore.waiters.size(), "task")));
  }
  const std::optional<Fix> ordered = parts.size() > 1 ? order_holds(pool) : std::nullopt;
  return Finding{
      .title = "Permit holders wait for more permits",
      .text = fmt::format("{}. No permit will come back, since a task keeps those that it holds "
                          "while it waits for another.",
                          fmt::join(parts, "; ")),
      .moment = pool.run.state.time(),
      .fix = ordered ? *ordered : add_permits(pool)};
}

}  // namespace poolscope::findings
