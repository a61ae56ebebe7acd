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
QString asShare(double share) { return Text::tr("%1%").arg(100 * share); }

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

Workload::Shape requestShape(std::span<const double> values) {
  return {.steps = fmt::format("[{{ cpu = {0} }}, {{ io = {{ exp = {1} }} }}, {{ cpu = {0} }}]",
                               tomlSeconds(values[1] / 2), tomlSeconds(values[2])),
          .requests = std::llround(values[0])};
}

Workload::Shape folderShape(std::span<const double> values) {
  return {.steps = fmt::format("[{{ folder = {{ depth = {:.0f}, folders = 3, files = {:.0f} }}, "
                               "each = {{ cpu = {} }} }}]",
                               values[0], values[1], tomlSeconds(values[2])),
          .tasksEach = std::pow(6, values[0])};
}

Workload::Shape treeShape(std::span<const double> values) {
  return {.steps = fmt::format("[{{ tree = {:.0f}, lopsided = {}, each = {{ cpu = {} }} }}]",
                               values[0], values[1], tomlSeconds(values[2])),
          .tasksEach = values[0]};
}

Workload::Shape loopShape(std::span<const double> values) {
  return {.steps = fmt::format("[{{ forks = {:.0f}, each = {{ cpu = {} }} }}]", values[0],
                               tomlSeconds(values[1])),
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
      {"loop",
       Text::tr("A flat loop of forks"),
       {{"loopForks", Text::tr("Forks"), doublingStops(2, 1 << 20), 16, asCount},
        {"loopCpu", Text::tr("CPU per fork"), cpuTimes(), 2e-2, asSeconds}},
       loopShape},
      {"tree",
       Text::tr("A lopsided tree"),
       {{"leaves", Text::tr("Leaves"), doublingStops(2, 1 << 20), 64, asCount},
        {"lopsided", Text::tr("Lopsided"), {0, 0.25, 0.5, 0.75, 0.9}, 0.75, asShare},
        {"leafCpu", Text::tr("CPU per leaf"), cpuTimes(), 1e-2, asSeconds}},
       treeShape},
      {"folders",
       Text::tr("A folder tree"),
       {{"depth", Text::tr("Depth"), wholeStops(1, 7), 3, asCount},
        {"files", Text::tr("Files per folder"), roundStops(1, 1000), 10, asCount},
        {"fileCpu", Text::tr("CPU per file"), cpuTimes(), 2e-3, asSeconds}},
       folderShape},
      {"service",
       Text::tr("Requests to a service"),
       {{"requests", Text::tr("Requests"), roundStops(1, 100'000), 20, asCount},
        {"requestCpu", Text::tr("CPU per request"), cpuTimes(), 2e-3, asSeconds},
        {"requestIo", Text::tr("Mean wait for I/O"), roundStops(1e-4, 10), 5e-2, asSeconds}},
       requestShape},
  };
  return all;
}

std::vector<std::string> workloadJobs() {
  std::vector<std::string> names;
  for (const Workload& workload : workloads()) names.push_back(workload.jobName);
  return names;
}

}  // namespace poolscope::ui
