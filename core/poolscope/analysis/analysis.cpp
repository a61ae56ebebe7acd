#include "poolscope/analysis/analysis.hpp"

#include "poolscope/analysis/findings/diagnose.hpp"

namespace poolscope {
namespace {

class ReportSink final : public StateSink {
 public:
  explicit ReportSink(std::shared_ptr<const Scenario> scenario) : analysis_(std::move(scenario)) {}

  void consume(std::span<const Event> events) override {
    for (const Event& event : events) {
      state_.apply(event);
      analysis_.observe(event, state_);
    }
  }
  [[nodiscard]] const TraceState& head() const override { return state_; }
  [[nodiscard]] Report report(RunOutcome outcome) const {
    return analysis_.report(state_, names(), outcome);
  }

 private:
  TraceState state_;
  Analysis analysis_;
};

}  // namespace

Analysis::Analysis(std::shared_ptr<const Scenario> scenario)
    : scenario_(std::move(scenario)), metrics_(scenario_), evidence_(scenario_) {}

Report Analysis::report(const TraceState& state, const Names& names, RunOutcome outcome) const {
  Report report = metrics_.report(state, names, outcome);
  report.findings = findings::diagnose({*scenario_, state, names, evidence_, outcome});
  return report;
}

Report run_for_report(const std::shared_ptr<const Scenario>& scenario,
                      const std::function<bool()>& stop) {
  ReportSink sink(scenario);
  const RunOutcome outcome = run_to_end(scenario, sink, stop);
  return sink.report(outcome);
}

}  // namespace poolscope
