#include "poolscope/analysis/recording.hpp"

#include "poolscope/analysis/affected_pools.hpp"

namespace poolscope {

double read_gauge(Gauge gauge, const PoolState& pool) {
  switch (gauge) {
    case Gauge::queued:
      return static_cast<double>(waiting_tasks(pool));
    case Gauge::active:
      return pool.active;
    case Gauge::parallelism:
      return pool.parallelism;
    case Gauge::steals:
      break;
  }
  return static_cast<double>(pool.steals);
}

void Recording::consume(std::span<const Event> events) {
  struct Change {
    PoolId pool;
    Gauge gauge;
    Sample sample;
  };
  std::vector<Change> changes;
  const Trace::Observer observe = [&](const Event& event, const TraceState& after) {
    analysis_.observe(event, after);
    if (latest_.size() < after.pools().size()) latest_.resize(after.pools().size());
    for_affected_pools(event, after, [&](PoolId pool) {
      for (std::size_t gauge = 0; gauge < gauge_count; ++gauge) {
        const double value = read_gauge(Gauge(gauge), after.pool(pool));
        if (std::exchange(latest_[pool_position(pool)].at(gauge), value) != value) {
          changes.push_back({pool, Gauge(gauge), {event.time, value}});
        }
      }
    });
  };

  // In small batches, and mostly outside the lock, so that a reader never waits long.
  constexpr std::size_t batch = 2048;
  for (std::size_t done = 0; done < events.size(); done += batch) {
    {
      const std::scoped_lock lock(head_mutex_);
      trace_.append(events.subspan(done, std::min(batch, events.size() - done)), observe);
    }
    std::unique_lock lock(mutex_);
    gauges_.resize(latest_.size());
    for (const auto& [pool, gauge, sample] : changes) {
      gauges_[pool_position(pool)].at(static_cast<std::size_t>(gauge)).append(sample);
    }
    samples_ += changes.size();
    changes.clear();
    make_room(lock);
  }
}

void Recording::make_room(std::unique_lock<std::mutex>& lock) {
  while (trace_.bytes() + samples_ * StepSeries::bytes_per_sample > budget_) {
    if (trace_.forget_oldest(keep_from_)) {
      for (Gauges& pool : gauges_) {
        for (StepSeries& series : pool) samples_ -= series.forget_before(trace_.extent().start);
      }
    } else if (keep_from_ < trace_.extent().end) {
      holding_up_.store(true);
      viewer_moved_.wait(lock);
      holding_up_.store(false);
    } else {
      return;
    }
  }
}

Report Recording::report(RunOutcome outcome) const {
  const std::scoped_lock lock(head_mutex_);
  return analysis_.report(trace_.head(), names(), outcome);
}

void Recording::keep_from(EventCount place) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(keep_from_, place) < place) viewer_moved_.notify_all();
}

std::vector<Sample> Recording::outline(PoolId pool, Gauge gauge, Instant from, Instant to,
                                       int slices) const {
  const std::scoped_lock lock(mutex_);
  if (pool_position(pool) >= gauges_.size()) return {{from, 0}};
  return gauges_[pool_position(pool)].at(static_cast<std::size_t>(gauge)).outline(from, to, slices);
}

}  // namespace poolscope
