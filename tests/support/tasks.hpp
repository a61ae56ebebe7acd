#pragma once

#include <atomic>
#include <stdexcept>
#include <string>

#include "poolscope/scheduler/errors.hpp"
#include "poolscope/scheduler/latch.hpp"
#include "poolscope/scheduler/this_thread.hpp"
#include "support/runtimes.hpp"

// The tasks and measures that the tables of Java's behaviours are written in.
namespace poolscope::testing {

/// What a test's task throws.
struct TaskError : std::runtime_error {
  explicit TaskError(const char* name = "E") : std::runtime_error(name) {}
};

[[noreturn]] inline void throw_task_error() { throw TaskError(); }

/// Holds tasks, interruptibly, until it is released. Declare it before the pool.
class Hold {
 public:
  void wait() {
    ++arrivals_;
    try {
      release_.wait();
    } catch (const Interrupted&) {
      ++interruptions_;
      throw;
    }
  }
  [[nodiscard]] auto task() {
    return [this] { wait(); };
  }
  void release() { release_.count_down(); }

  /// Waits until exactly that many tasks have reached it.
  void await_arrivals(int count = 1) const {
    EXPECT_TRUE(eventually([&] { return arrivals_.load() == count; })) << arrivals_.load();
  }
  [[nodiscard]] int interruptions() const { return interruptions_.load(); }

 private:
  Latch release_;
  std::atomic<int> arrivals_{0};
  std::atomic<int> interruptions_{0};
};

/// The names of tasks, in the order in which they ran.
class NameLog : public Log<std::string> {
 public:
  [[nodiscard]] auto task(const char* name) {
    return [this, name] { add(name); };
  }
};

[[nodiscard]] inline std::string thread_name() { return Thread::current().name(); }

/// Reads the virtual clock to the nearest millisecond, which hides the scheduler's overheads.
class Stopwatch {
 public:
  [[nodiscard]] long ms(Instant time = this_thread::now()) const {
    return std::chrono::round<std::chrono::milliseconds>(time - start_).count();
  }

 private:
  Instant start_ = this_thread::now();
};

}  // namespace poolscope::testing

#define EXPECT_EVENTUALLY(...) \
  EXPECT_TRUE(::poolscope::testing::eventually([&] { return __VA_ARGS__; }))
