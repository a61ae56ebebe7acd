#pragma once

#include <map>

#include "poolscope/analysis/findings/tally.hpp"
#include "poolscope/trace/trace_state.hpp"

namespace poolscope::findings {

/// The tasks of one name that a pool's workers took from outside.
struct TaskFigures {
  std::int64_t started = 0;
  double wait_seconds = 0;
  /// The longest wait that ended as a worker finished another task, and so was no slow wake-up.
  Peak<Duration> longest_hold_up;
  Instant first_due;
  Instant last_due;

  std::int64_t finished = 0;
  double run_seconds = 0;
  /// The part of `run_seconds` during which other tasks were queued.
  double obstructing_seconds = 0;

  [[nodiscard]] double mean_wait() const {
    return ratio(wait_seconds, static_cast<double>(started));
  }
  [[nodiscard]] double mean_run() const {
    return ratio(run_seconds, static_cast<double>(finished));
  }
};

/// The time that threads spent on requests after their callers had given up.
struct AbandonedWork {
  Duration time{};
  /// The part of it that would remain if no task had waited in the queue.
  Duration overrun{};
};

/// What has been seen of one pool. It is "pressed" while a task that could run is queued in it.
struct PoolEvidence {
  /// Brings the integrals up to now, given the machine's integral of busy cores. It comes before
  /// every change of a count.
  void advance(Instant now, double core_seconds);
  /// Takes the queues' new lengths.
  void read(const PoolState& pool);
  void offer(Instant due, bool is_refused);
  void count(Doing doing, int change) { threads[static_cast<std::size_t>(doing)] += change; }

  Tally total;
  Usage pressed;
  /// While any of its threads was not idle.
  double active_seconds = 0;
  double longest_pressed_seconds = 0;

  /// From the first offer to the latest, and from the first refusal to the latest.
  Stretch arrivals;
  Stretch refusals;
  /// From an empty shared queue to the last time that it was at its longest.
  Stretch worst_backlog;

  Peak<int> peak_threads;
  Peak<std::int64_t> peak_queued;
  /// How many more tasks an unbounded queue would have held: each refusal adds one, and the time
  /// that threads stood idle would have worked them off.
  Peak<double> peak_overflow;
  std::int64_t failed_thread_starts = 0;

  AbandonedWork abandoned;

  /// Tasks that its own tasks split off.
  std::int64_t pieces = 0;
  /// The computing that its threads were asked for.
  double planned_cpu_seconds = 0;
  /// The longest step in such a piece.
  Peak<Duration> longest_piece;
  /// By `NameId`, so that the order is the same in every run.
  std::map<NameId, TaskFigures> tasks;

  std::array<double, doing_count> threads{};
  bool is_pressed = false;
  double pressed_before = 0;
  Tally backlog_start;
  double overflow = 0;
};

}  // namespace poolscope::findings
