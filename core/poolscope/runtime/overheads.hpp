#pragma once

#include "poolscope/runtime/time.hpp"

namespace poolscope {

/// What the virtual clock charges for the scheduler's own work. The default is nothing.
struct Overheads {
  /// Processor time to push a task and later pop it.
  Duration fork{};
  /// Processor time for one search of the other workers' deques.
  Duration steal{};
  /// The delay between unparking a thread and its running.
  Duration wake_up{};
  /// Processor time whenever a thread gets a core.
  Duration context_switch{};
  /// The delay between starting a thread and its running.
  Duration thread_start{};
  /// One turn at a shared queue, which one thread at a time can have.
  Duration queue_lock{};

  static constexpr Overheads jvm() {
    using namespace std::chrono_literals;
    return {20ns, 190ns, 28us, 2800ns, 100us, 70ns};
  }
  static constexpr Overheads native() {
    using namespace std::chrono_literals;
    return {4ns, 560ns, 24us, 2500ns, 16us, 25ns};
  }
};

}  // namespace poolscope
