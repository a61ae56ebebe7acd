#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "poolscope/trace/event_sink.hpp"
#include "poolscope/trace/trace_state.hpp"

namespace poolscope::testing {

/// Holds a run's events to the rules that every run must keep, on either clock.
class TraceChecker final : public EventSink {
 public:
  enum class Clock : bool { real, is_virtual };

  explicit TraceChecker(Clock clock) : clock_(clock) {}

  void consume(std::span<const Event> events) override;

  /// The broken rules, for a run that has ended: then no task may be left either.
  [[nodiscard]] std::vector<std::string> faults() const;
  [[nodiscard]] const TraceState& state() const { return state_; }

 private:
  void check(const Event& event);
  void check_taking(const Event& event, const ThreadState& self);
  void check_pools(const Event& event);
  void check_permits(const Event& event);
  void check_creation(TaskId task);
  void check_cores();
  void require(bool holds, const char* rule);

  Clock clock_;
  TraceState state_;
  std::unordered_set<TaskId> created_;
  /// On real threads a worker may still act on the rules from before a change.
  bool rules_are_known_ = true;
  std::vector<std::string> faults_;
};

}  // namespace poolscope::testing
