#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "poolscope/runtime/time.hpp"

namespace poolscope::findings {

/// What a pool's thread is doing. `running` includes the scheduler's own work; `declared` is
/// blocking that the pool was told of; `lent` is another pool's thread that runs this one's task.
enum class Doing : std::uint8_t {
  idle,
  running,
  awaiting_core,
  sleeping,
  awaiting_permit,
  awaiting_future,
  joining,
  declared,
  lent,
};
inline constexpr std::size_t doing_count = 9;

/// Zero where there is no whole, so that a rule needs no guard for a pool that did nothing.
inline double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// Without a division, since it is done for most events.
inline double seconds_between(Instant from, Instant to) {
  return static_cast<double>((to - from).count()) * 1e-9;
}

/// Integrals over some time, each in seconds times the count.
struct Usage {
  double seconds = 0;
  std::array<double, doing_count> threads{};
  /// Of the whole machine.
  double busy_cores = 0;

  [[nodiscard]] double of(Doing doing) const { return threads[static_cast<std::size_t>(doing)]; }
  [[nodiscard]] double alive() const { return std::reduce(threads.begin(), threads.end()); }
  [[nodiscard]] double busy() const { return alive() - of(Doing::idle); }
  [[nodiscard]] double runnable() const { return of(Doing::running) + of(Doing::awaiting_core); }

  Usage operator-(const Usage& earlier) const {
    Usage since{seconds - earlier.seconds, threads, busy_cores - earlier.busy_cores};
    for (std::size_t i = 0; i < doing_count; ++i) since.threads[i] -= earlier.threads[i];
    return since;
  }
};

/// A pool's running totals at one instant. Two of them describe the time between.
struct Tally {
  Instant time;
  /// When the latest task to be offered was due, which is earlier if its submitter was held up.
  Instant due;
  Usage usage;
  /// Tasks from outside, whether or not there was room.
  std::int64_t offered = 0;
  std::int64_t refused = 0;
  std::int64_t started = 0;
  /// The length of the shared queue, and its integral.
  std::int64_t queued = 0;
  double queued_seconds = 0;
};

struct Stretch {
  Tally from;
  Tally to;

  [[nodiscard]] Usage usage() const { return to.usage - from.usage; }
  [[nodiscard]] double offered() const { return static_cast<double>(to.offered - from.offered); }
  [[nodiscard]] double refused() const { return static_cast<double>(to.refused - from.refused); }
  [[nodiscard]] double started() const { return static_cast<double>(to.started - from.started); }
  [[nodiscard]] double growth() const { return static_cast<double>(to.queued - from.queued); }
  [[nodiscard]] double arrival_seconds() const { return to_seconds(to.due - from.due); }
  /// Tasks offered in a second.
  [[nodiscard]] double rate() const { return ratio(offered(), arrival_seconds()); }
};

/// The greatest value so far, and when it first came.
template <class Value>
struct Peak {
  Value value{};
  Instant time;

  void note(Value candidate, Instant now) {
    if (candidate > value) *this = {candidate, now};
  }
};

}  // namespace poolscope::findings
