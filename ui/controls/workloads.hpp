#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/controls/knob.hpp"

namespace poolscope::ui {

/// A kind of work that the user can submit to any scenario, shaped by a few sliders.
struct Workload {
  struct Parameter {
    const char* name;
    QString title;
    Stops stops;
    double initial;
    Knob::Format format;
  };
  struct Shape {
    /// As TOML.
    std::string steps;
    /// How many requests one press of Submit makes, and at most how many tasks each of them does.
    std::int64_t requests = 1;
    double tasksEach = 1;
  };

  std::string jobName;
  QString title;
  std::vector<Parameter> parameters;
  /// From the parameters' values, in their order.
  Shape (*shape)(std::span<const double> values);
};

const std::vector<Workload>& workloads();

/// The spare jobs that a script needs for them, in the same order.
std::vector<std::string> workloadJobs();

}  // namespace poolscope::ui
