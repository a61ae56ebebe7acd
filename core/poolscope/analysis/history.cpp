#include "poolscope/analysis/history.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace poolscope {
namespace {

auto within(const std::deque<Sample>& log, Instant from, Instant to) {
  return std::ranges::subrange(
      std::ranges::upper_bound(log, from, {}, &Sample::time),
      std::ranges::upper_bound(log, std::max(from, to), {}, &Sample::time));
}

}  // namespace

void History::Notes::observe(const Event& event, const TraceState& after) {
  if (latest_.size() < after.pools().size()) latest_.resize(after.pools().size());
  for_affected_pools(event, after, [&](PoolId pool) {
    const PoolState& state = after.pool(pool);
    for (std::size_t gauge = 0; gauge < gauge_count; ++gauge) {
      const double value = read_gauge(Gauge(gauge), state);
      if (std::exchange(latest_[pool_position(pool)][gauge], value) != value) {
        gauges_.push_back({pool, Gauge(gauge), {event.time, value}});
      }
    }
  });

  const ThreadState* const thread = after.thread(event.thread);
  const bool computing = thread != nullptr && is_computing(*thread);
  if (computing ? computing_.insert(event.thread).second : computing_.erase(event.thread) > 0) {
    computing_changes_.push_back({event.time, static_cast<double>(computing_.size())});
  }

  if (const auto* ended = event.as<event::RequestEnded>()) {
    (ended->outcome == RequestOutcome::completed ? completions_ : losses_)
        .push_back({ended->job, {event.time, to_seconds(event.time - ended->due)}});
  }
}

void History::add(Notes& notes) {
  gauges_.resize(notes.latest_.size());
  for (const auto& [pool, gauge, sample] : notes.gauges_) {
    gauges_[pool_position(pool)].at(static_cast<std::size_t>(gauge)).append(sample);
  }
  samples_ += notes.gauges_.size();
  for (const auto& [time, computing] : notes.computing_changes_) {
    if (time > load_.back().time) {
      const Load& last = load_.back();
      load_.push_back({time, 0, last.integral + last.computing * to_seconds(time - last.time)});
    }
    load_.back().computing = computing;
  }
  for (const auto& [noted, log] :
       {std::pair{&notes.completions_, &Requests::completed}, {&notes.losses_, &Requests::lost}}) {
    for (const auto& [job, latency] : *noted) {
      const auto position = static_cast<std::size_t>(job);
      if (by_job_.size() <= position) by_job_.resize(position + 1);
      (by_job_[position].*log).push_back(latency);
      (all_.*log).push_back(latency);
    }
    noted->clear();
  }
  notes.gauges_.clear();
  notes.computing_changes_.clear();
}

void History::forget_before(Instant time) {
  for (auto& pool : gauges_) {
    for (StepSeries& series : pool) samples_ -= series.forget_before(time);
  }
  while (load_.size() > 1 && load_[1].time <= time) load_.pop_front();
  const auto trim = [time](Requests& logs) {
    for (std::deque<Sample>* const log : {&logs.completed, &logs.lost}) {
      while (!log->empty() && log->front().time < time) log->pop_front();
    }
  };
  trim(all_);
  std::ranges::for_each(by_job_, trim);
}

std::size_t History::bytes() const {
  return samples_ * StepSeries::bytes_per_sample + load_.size() * sizeof(Load) +
         2 * (all_.completed.size() + all_.lost.size()) * sizeof(Sample);
}

std::vector<Sample> History::outline(PoolId pool, Gauge gauge, Instant from, Instant to,
                                     int slices) const {
  if (pool_position(pool) >= gauges_.size()) return {{from, 0}};
  return gauges_[pool_position(pool)].at(static_cast<std::size_t>(gauge)).outline(from, to, slices);
}

double History::computed_by(Instant time) const {
  const auto later = std::ranges::upper_bound(load_, time, {}, &Load::time);
  if (later == load_.begin()) return load_.front().integral;
  const Load& load = *(later - 1);
  return load.integral + load.computing * to_seconds(time - load.time);
}

double History::mean_computing(Instant from, Instant to) const {
  return to > from ? (computed_by(to) - computed_by(from)) / to_seconds(to - from) : 0;
}

const History::Requests& History::requests(std::optional<JobId> job) const {
  if (!job) return all_;
  const auto position = static_cast<std::size_t>(*job);
  return position < by_job_.size() ? by_job_[position] : none_;
}

std::size_t History::completed(std::optional<JobId> job, Instant from, Instant to) const {
  return within(requests(job).completed, from, to).size();
}

std::size_t History::lost(std::optional<JobId> job, Instant from, Instant to) const {
  return within(requests(job).lost, from, to).size();
}

std::vector<double> History::latencies(std::optional<JobId> job, Instant from, Instant to,
                                       std::size_t most) const {
  const auto all = within(requests(job).completed, from, to);
  std::vector<double> chosen(std::min(most, all.size()));
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = all[static_cast<std::ptrdiff_t>(i * all.size() / chosen.size())].value;
  }
  return chosen;
}

}  // namespace poolscope
