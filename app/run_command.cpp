#include <atomic>
#include <csignal>
#include <iostream>

#include "app/commands.hpp"
#include "poolscope/analysis/analysis.hpp"

namespace poolscope::app {
namespace {

std::atomic<bool> interrupted{false};

}  // namespace

int run(const ScenarioArguments& scenario, Engine engine, bool json) {
  const auto checked = std::make_shared<const Scenario>(scenario.load().read(engine));
  std::signal(SIGINT, [](int) { interrupted = true; });
  const Report report = run_for_report(checked, [] { return interrupted.load(); });
  std::cout << (json ? to_json(report) : to_text(report)) << std::flush;
  if (!std::cout) throw UsageError("cannot write the report to standard output");
  constexpr int shell_status_of_signals = 128;
  if (report.outcome == RunOutcome::stopped) return shell_status_of_signals + SIGINT;
  return report.outcome == RunOutcome::deadlock ? deadlocked : done;
}

}  // namespace poolscope::app
