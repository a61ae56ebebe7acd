#include "ui/controls/workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/look/text.hpp"
#include "ui/playback/script.hpp"

namespace poolscope::ui {
namespace {

QString asCount(double count) { return countText(std::llround(count)); }
QString asSeconds(double seconds) {
  return seconds > 0 ? toQString(format_seconds(seconds)) : Text::tr("none");
}
QString asFactor(double factor) { return Text::tr("%1×").arg(factor); }

std::string tomlSeconds(double seconds) { return tomlDuration(from_nanoseconds(seconds * 1e9)); }

Stops noneOr(Stops stops) {
  stops.insert(stops.begin(), 0);
  return stops;
}

Workload::Shape splitShape(std::span<const double> values) {
  return {.steps = fmt::format("[{{ split = {:.0f}, threshold = {:.0f}, each = {{ cpu = {} }}, "
                               "skew = {{ first = 0.25, times = {} }} }}]",
                               values[0], values[1], tomlSeconds(values[2]), values[3]),
          .tasksEach = std::max(1.0, values[0] / values[1])};
}

Workload::Shape fibShape(std::span<const double> values) {
  constexpr double goldenRatio = 1.6181;
  return {
      .steps = fmt::format("[{{ fib = {:.0f}, strand = {} }}]", values[0], tomlSeconds(values[1])),
      .tasksEach = std::pow(goldenRatio, values[0])};
}

Workload::Shape tasksShape(std::span<const double> values) {
  const std::string io =
      values[2] > 0 ? fmt::format(", {{ io = {} }}", tomlSeconds(values[2])) : "";
  return {.steps = fmt::format("[{{ cpu = {} }}{}]", tomlSeconds(values[1]), io),
          .requests = std::llround(values[0])};
}

Workload::Shape forksShape(std::span<const double> values) {
  return {.steps =
              fmt::format("[{{ split = {:.0f}, each = {{ cpu = {{ exp = {} }} }}, join = false }}]",
                          values[0], tomlSeconds(values[1])),
          .tasksEach = values[0]};
}

}  // namespace

const std::vector<Workload>& workloads() {
  const auto cpuTimes = [] { return roundStops(1e-6, 0.1); };
  static const std::vector<Workload> all{
      {"split",
       Text::tr("Split a range"),
       {{"items", Text::tr("Items"), doublingStops(2, 1 << 20), 512, asCount},
        {"threshold", Text::tr("Stop splitting at"), doublingStops(1, 4096), 16, asCount},
        {"itemCpu", Text::tr("CPU per item"), cpuTimes(), 1e-3, asSeconds},
        {"skew", Text::tr("First quarter costs"), wholeStops(1, 20), 5, asFactor}},
       splitShape},
      {"call",
       Text::tr("Fibonacci"),
       {{"fib", Text::tr("n"), wholeStops(1, 35), 7, asCount},
        {"strandCpu", Text::tr("CPU per strand"), noneOr(cpuTimes()), 5e-3, asSeconds}},
       fibShape},
      {"task",
       Text::tr("Separate tasks"),
       {{"tasks", Text::tr("Tasks"), roundStops(1, 100'000), 10, asCount},
        {"taskCpu", Text::tr("CPU per task"), noneOr(cpuTimes()), 2e-2, asSeconds},
        {"taskIo", Text::tr("I/O per task"), noneOr(roundStops(1e-4, 10)), 0, asSeconds}},
       tasksShape},
      {"scatter",
       Text::tr("Forks that nobody joins"),
       {{"forks", Text::tr("Tasks"), doublingStops(2, 1 << 20), 32, asCount},
        {"forkCpu", Text::tr("Mean CPU per task"), cpuTimes(), 2e-2, asSeconds}},
       forksShape},
  };
  return all;
}

std::vector<std::string> workloadJobs() {
  std::vector<std::string> names;
  for (const Workload& workload : workloads()) names.push_back(workload.jobName);
  return names;
}

}  // namespace poolscope::ui
