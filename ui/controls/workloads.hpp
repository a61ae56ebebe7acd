#pragma once

#include <span>
#include <string>
#include <vector>

#include "poolscope/scenario/document.hpp"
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

/// Adds an idle job for each workload, after the scenario's own, since a run cannot gain a job.
Document withWorkloadJobs(Document document);

}  // namespace poolscope::ui
