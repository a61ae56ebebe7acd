#include "poolscope/analysis/findings/pool_evidence.hpp"

#include <algorithm>

namespace poolscope::findings {

void PoolEvidence::advance(Instant now, double core_seconds) {
  if (now == total.time) return;
  const double seconds = seconds_between(total.time, now);
  const double cores = core_seconds - total.usage.busy_cores;
  const auto add_to = [&](Usage& usage) {
    usage.seconds += seconds;
    usage.busy_cores += cores;
    for (std::size_t i = 0; i < doing_count; ++i) usage.threads[i] += threads[i] * seconds;
  };
  total.time = now;
  total.queued_seconds += static_cast<double>(total.queued) * seconds;
  add_to(total.usage);
  if (std::any_of(threads.begin() + 1, threads.end(), [](double count) { return count > 0; })) {
    active_seconds += seconds;
  }
  if (!is_pressed) return;
  add_to(pressed);
  longest_pressed_seconds = std::max(longest_pressed_seconds, pressed.seconds - pressed_before);
}

void PoolEvidence::read(const PoolState& pool) {
  const bool is_early = is_timed(pool.kind) && !pool.submissions.empty() &&
                        pool.submissions.oldest().due > total.time;
  const std::int64_t queued = is_early ? 0 : std::ssize(pool.submissions);
  if (total.queued == 0 && queued > 0) backlog_start = total;
  total.queued = queued;
  is_pressed = queued + pool.queued > 0;
  if (!is_pressed) pressed_before = pressed.seconds;
  peak_queued.note(queued + pool.queued, total.time);

  const bool borrows = pool.kind == PoolKind::mailbox || pool.kind == PoolKind::sequential;
  if (borrows) threads[static_cast<std::size_t>(Doing::lent)] = pool.borrowed;
  peak_threads.note(borrows ? pool.borrowed : pool.size, total.time);
}

void PoolEvidence::offer(Instant due, bool is_refused) {
  total.due = std::max(total.due, due);
  if (++total.offered == 1) arrivals.from = total;
  if (is_refused) {
    if (++total.refused == 1) refusals.from = total;
    const double idle = total.usage.of(Doing::idle) - refusals.to.usage.of(Doing::idle);
    const double worked_off = ratio(idle * static_cast<double>(total.started), total.usage.busy());
    overflow = std::max(0.0, overflow - worked_off) + 1;
    peak_overflow.note(overflow, total.time);
    refusals.to = total;
  }
  arrivals.to = total;
  if (total.queued == 0 || total.queued < worst_backlog.to.queued) return;
  // The tally at the start holds the due time of the offer before, which may be long past.
  worst_backlog = {backlog_start, total};
  worst_backlog.from.due = std::min(total.due, backlog_start.time);
}

}  // namespace poolscope::findings
