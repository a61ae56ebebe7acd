#pragma once

#include <chrono>

namespace poolscope {

using Duration = std::chrono::nanoseconds;

/// Names the time line of one runtime, which starts at zero when the runtime is made.
struct RunClock {};
using Instant = std::chrono::time_point<RunClock, Duration>;

inline constexpr Instant never = Instant::max();

/// `start + delay`, where a negative delay means now and an overflow means never.
constexpr Instant after(Instant start, Duration delay) {
  if (delay <= Duration::zero()) return start;
  return delay >= never - start ? never : start + delay;
}

constexpr double to_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace poolscope
