#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "poolscope/runtime/overheads.hpp"
#include "poolscope/runtime/runtime.hpp"

namespace poolscope {

struct VirtualOptions {
  int cores = 8;
  Overheads overheads{};
  Duration time_slice = std::chrono::milliseconds(3);
  /// Address space for each thread; memory is used only as the stack grows.
  std::size_t stack_size = std::size_t{8} << 20;
  /// With a seed, threads that are due at one instant go in random order instead of first come,
  /// first served, and every free overhead is a chance to switch. Tests explore schedules with it.
  std::optional<std::uint64_t> shuffle_seed{};
};

/// A machine of time-sliced cores under a clock that jumps from one event to the next. Its threads
/// are fibers on the operating-system thread that drives it, called the host, which must stay the
/// same. Code takes no virtual time; `compute` and the overheads do.
///
/// The host drives it with `advance`, or by joining one of its threads. If that thread can never
/// end, because every thread is parked for good, the join aborts the runtime.
class VirtualRuntime : public Runtime {
 public:
  enum class Pause : std::uint8_t {
    horizon,  // nothing more is due up to the horizon, but something is later
    budget,   // the steps are used up
    idle,     // every thread has ended or is parked without a deadline
  };

  static std::unique_ptr<VirtualRuntime> create(const VirtualOptions& options = {});

  /// Runs what is due up to and including `horizon`, for at most `steps` calls into the runtime.
  /// Where it pauses has no effect on the run.
  virtual Pause advance(Instant horizon, std::size_t steps) = 0;
  /// Moves the clock forward over a stretch in which nothing is due.
  virtual void skip_to(Instant time) = 0;
  /// Unparks a thread at no cost, ahead of all that is due at the present instant.
  virtual void hurry(Thread& thread) = 0;
  virtual void set_costs(const Overheads& overheads, Duration time_slice) = 0;

 protected:
  VirtualRuntime() : Runtime(true) {}
};

}  // namespace poolscope
