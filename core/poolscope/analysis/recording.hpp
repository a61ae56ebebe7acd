#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>

#include "poolscope/analysis/analysis.hpp"
#include "poolscope/analysis/step_series.hpp"
#include "poolscope/trace/state_sink.hpp"
#include "poolscope/trace/trace.hpp"

namespace poolscope {

/// A pool's counts that are charted over time.
enum class Gauge : std::uint8_t { queued, active, parallelism, steals };
inline constexpr std::size_t gauge_count = 4;

double read_gauge(Gauge gauge, const PoolState& pool);

/// All that views show of a run: its trace and its gauges, within a budget of memory. Any thread
/// may read it while the run goes on.
///
/// Over budget, it forgets the oldest events, but never ones that the viewer has yet to see: then
/// it holds up whoever delivers events until the viewer moves on.
class Recording final : public StateSink {
 public:
  static constexpr std::size_t default_budget = std::size_t{1} << 30;

  explicit Recording(std::shared_ptr<const Scenario> scenario,
                     std::size_t budget_bytes = default_budget)
      : budget_(budget_bytes), analysis_(std::move(scenario)) {}

  void consume(std::span<const Event> events) override;
  [[nodiscard]] const TraceState& head() const override { return trace_.head(); }

  [[nodiscard]] const Trace& trace() const { return trace_; }
  [[nodiscard]] std::vector<Sample> outline(PoolId pool, Gauge gauge, Instant from, Instant to,
                                            int slices) const;

  /// Of all that has been recorded, what has been forgotten included.
  [[nodiscard]] Report report(RunOutcome outcome) const;

  /// Says that the events before this place may be forgotten. At first, all may.
  void keep_from(EventCount place);
  [[nodiscard]] bool is_holding_up() const { return holding_up_.load(); }

 private:
  using Gauges = std::array<StepSeries, gauge_count>;

  void make_room(std::unique_lock<std::mutex>& lock);

  const std::size_t budget_;
  /// Held while events are interpreted.
  mutable std::mutex head_mutex_;
  Trace trace_;
  Analysis analysis_;
  /// Each gauge of each pool, as of the head of the trace.
  std::vector<std::array<double, gauge_count>> latest_;
  std::atomic<bool> holding_up_{false};

  mutable std::mutex mutex_;
  std::condition_variable viewer_moved_;
  EventCount keep_from_ = UINT64_MAX;
  std::deque<Gauges> gauges_;
  std::size_t samples_ = 0;
};

}  // namespace poolscope
