#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <mutex>
#include <vector>

#include "poolscope/scheduler/context.hpp"

namespace poolscope::testing {

using namespace std::chrono_literals;

/// Every test machine has this many cores, whatever the host has.
inline constexpr int test_cores = 4;

/// Runs the body in a context on real threads: once plain, and once recorded and checked.
void run_on_real_threads(const std::function<void()>& body);
/// Runs the body on the virtual clock under many schedules, each recorded and checked. The odd
/// seeds have the JVM's overheads, so times are exact to about a millisecond.
void run_on_virtual_clock(const std::function<void()>& body);

/// Waits for a state that nothing signals, such as a counter's value. Returns false if it has not
/// come after half a minute, which on the virtual clock passes at once.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// The exceptions that have reached the running test's `on_uncaught`.
[[nodiscard]] std::vector<std::exception_ptr> uncaught_exceptions();

/// Notes what happens, in order, from any thread.
template <class Entry>
class Log {
 public:
  void add(Entry entry) {
    const std::scoped_lock lock(mutex_);
    entries_.push_back(std::move(entry));
  }
  [[nodiscard]] std::vector<Entry> entries() const {
    const std::scoped_lock lock(mutex_);
    return entries_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace poolscope::testing

/// A test whose body runs on a thread of a virtual machine, for claims about time.
#define VIRTUAL_TEST(Suite, Name)                                                          \
  void Suite##_##Name();                                                                   \
  TEST(Suite##Virtual, Name) { poolscope::testing::run_on_virtual_clock(Suite##_##Name); } \
  void Suite##_##Name()

/// A test whose body runs in a context on real threads, for stress.
#define REAL_TEST(Suite, Name)                                                         \
  void Suite##_##Name();                                                               \
  TEST(Suite##Real, Name) { poolscope::testing::run_on_real_threads(Suite##_##Name); } \
  void Suite##_##Name()

/// A test whose body runs on both runtimes.
#define RUNTIME_TEST(Suite, Name)                                                      \
  void Suite##_##Name();                                                               \
  TEST(Suite##Real, Name) { poolscope::testing::run_on_real_threads(Suite##_##Name); } \
  VIRTUAL_TEST(Suite, Name)
