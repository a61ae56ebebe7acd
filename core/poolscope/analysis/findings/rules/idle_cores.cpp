#include <algorithm>

#include "poolscope/analysis/findings/rules.hpp"

namespace poolscope::findings {

std::optional<Finding> idle_cores(const Subject& pool) {
  const Usage& pressed = pool.seen.pressed;
  const double unused = pool.unused_cores();
  const bool computes = pressed.runnable() >= 0.8 * pressed.busy() &&
                        pool.seen.planned_cpu_seconds >= 0.5 * pool.seen.total.usage.runnable();
  if (!pool.has_standing_queue() || pressed.busy() == 0 || !computes ||
      unused < std::max(0.9, 0.3 * pool.cores)) {
    return std::nullopt;
  }
  const bool cannot_steal = pool.state.kind == PoolKind::fork_join &&
                            pool.state.rules.steal == StealPolicy::off &&
                            pressed.busy() < 0.9 * pool.state.parallelism * pressed.seconds;
  // Otherwise the threads are there, and the tasks are only on their way to them.
  if (!cannot_steal && pool.seen.peak_threads.value >= pool.cores) return std::nullopt;
  return Finding{
      .title = "Cores are unused while work waits",
      .text = fmt::format(
          "For {}, {} had tasks queued that only need to compute, up to {}, while {} of {} stood "
          "idle, because {}.",
          time_of(pressed.seconds), named(pool.spec.name),
          format_count(pool.seen.peak_queued.value), number(unused), counted(pool.cores, "core"),
          cannot_steal ? "its workers may not steal"
                       : "it has only " + counted(pool.seen.peak_threads.value, "thread")),
      .moment = pool.seen.peak_queued.time,
      .fix = cannot_steal ? Fix{"Turn stealing on", {set_key(pool, "steal", quote_toml("oldest"))}}
                          : resize(pool, pool.cores)};
}

}  // namespace poolscope::findings
