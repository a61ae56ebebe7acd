#pragma once

#include <functional>
#include <memory>

#include "poolscope/analysis/metrics.hpp"
#include "poolscope/trace/state_sink.hpp"

namespace poolscope {

/// All that the report needs, gathered from events as they pass. The command line and the window
/// both use it.
class Analysis {
 public:
  explicit Analysis(std::shared_ptr<const Scenario> scenario) : metrics_(std::move(scenario)) {}

  void observe(const Event& event, const TraceState& after) { metrics_.observe(event, after); }
  [[nodiscard]] Report report(const TraceState& state, const Names& names,
                              RunOutcome outcome) const;

 private:
  Metrics metrics_;
};

/// Runs the scenario until it is over or `stop()`, keeping none of its events.
Report run_for_report(const std::shared_ptr<const Scenario>& scenario,
                      const std::function<bool()>& stop = {});

}  // namespace poolscope
