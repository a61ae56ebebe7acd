#include "poolscope/analysis/findings/load.hpp"

#include <algorithm>
#include <cmath>

namespace poolscope::findings {
namespace {

constexpr double fewest_arrivals = 20;
/// Demand must pass capacity by this factor, where no growing queue proves that it does.
constexpr double margin = 1.05;

Load load_of(const Stretch& stretch, const PoolEvidence& pool) {
  const Usage usage = stretch.usage();
  const bool borrows = usage.of(Doing::lent) > 0;
  return {stretch, usage, std::max(1.0, stretch.started()),
          borrows ? pool.peak_threads.value : ratio(usage.alive(), usage.seconds)};
}

bool has_rate(const Load& load) {
  return load.stretch.offered() >= fewest_arrivals && !load.is_batch();
}

double share_of_run(const Load& load, const PoolEvidence& pool) {
  return ratio(load.stretch.arrival_seconds(), pool.arrivals.arrival_seconds());
}

/// A load that fits also builds a queue now and then, but one that grows only with the square root
/// of the arrivals. Callers that wait for their answers build theirs at once, and it stays level.
bool outgrows_queue(const Load& load, const PoolEvidence& pool) {
  const Stretch& rise = load.stretch;
  const double mean_queue =
      ratio(rise.to.queued_seconds - rise.from.queued_seconds, load.usage.seconds);
  if (rise.growth() < std::max(10.0, 0.03 * rise.offered()) || mean_queue > 0.75 * rise.growth()) {
    return false;
  }
  const bool beyond_chance = rise.growth() >= 5 * std::sqrt(rise.offered()) &&
                             rise.arrival_seconds() >= 3 * load.service();
  return beyond_chance ||
         (share_of_run(load, pool) >= 0.5 && whole_load(pool).demand() > load.threads);
}

/// Bursts are refused too, but leave the threads idle in between.
bool is_turned_away(const Load& load) {
  return load.stretch.refused() >= 0.03 * load.stretch.offered() &&
         load.demand() > margin * load.threads &&
         ratio(load.usage.busy(), load.usage.seconds) >= 0.45 * load.threads;
}

/// A sequential pool has no queue: its submitters fall behind instead.
bool holds_up_submitters(const Load& load) {
  const double behind = to_seconds(load.stretch.to.time - load.stretch.to.due);
  return load.usage.of(Doing::lent) > 0 && behind >= 10 * load.service() &&
         load.demand() > margin * load.threads;
}

}  // namespace

bool Load::is_batch() const { return stretch.arrival_seconds() < std::max(0.05, 1.5 * service()); }

Load whole_load(const PoolEvidence& pool) {
  return {pool.arrivals, pool.total.usage, static_cast<double>(pool.total.started),
          static_cast<double>(pool.peak_threads.value)};
}

std::optional<Load> find_overload(const PoolEvidence& pool) {
  const Load whole = whole_load(pool);
  // A short spike in a pool that otherwise copes is a burst.
  const auto is_lasting = [&](const Load& load) {
    const bool to_the_end = load.stretch.to.offered * 100 >= pool.total.offered * 99;
    const bool is_absorbed = pool.total.refused == 0;
    return to_the_end || share_of_run(load, pool) >= 0.25 ||
           (is_absorbed && load.stretch.arrival_seconds() >= 0.5) || whole.demand() > whole.threads;
  };
  const Load refusing = load_of(pool.refusals, pool);
  if (has_rate(refusing) && is_turned_away(refusing) && is_lasting(refusing)) return refusing;
  const Load queueing = load_of(pool.worst_backlog, pool);
  if (has_rate(queueing) && outgrows_queue(queueing, pool) && is_lasting(queueing)) return queueing;
  if (has_rate(whole) && holds_up_submitters(whole)) return whole;
  return std::nullopt;
}

std::optional<Load> passed_on(const Load& overload, const PoolEvidence& caller,
                              const PoolEvidence& callee) {
  const Usage& pressed = callee.pressed;
  if (pressed.seconds < 0.8 * overload.usage.seconds) return std::nullopt;
  const double calls =
      ratio(static_cast<double>(callee.total.offered), static_cast<double>(caller.total.started));
  const double served = calls * ratio(overload.threads, overload.service());
  Load load{overload.stretch, pressed, served * pressed.seconds,
            ratio(pressed.alive(), pressed.seconds)};
  load.stretch.to.offered =
      load.stretch.from.offered + std::llround(calls * load.stretch.offered());
  return load;
}

int with_headroom(double demand) {
  constexpr double most = 20'000;
  // The slack keeps the scheduler's overheads from adding a thread to a round number.
  return static_cast<int>(std::clamp(std::ceil(demand / 0.8 * 0.99), 1.0, most));
}

}  // namespace poolscope::findings
