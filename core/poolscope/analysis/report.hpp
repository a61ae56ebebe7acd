#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "poolscope/analysis/finding.hpp"
#include "poolscope/scenario/run.hpp"

namespace poolscope {

/// In seconds.
struct TimeSummary {
  double mean = 0;
  double p50 = 0;
  double p95 = 0;
  double p99 = 0;
  double max = 0;
};

struct PoolReport {
  std::string name;
  std::int64_t rejected = 0;
  std::int64_t caller_ran = 0;
  int peak_threads = 0;
  std::int64_t peak_queued = 0;
  std::int64_t steals = 0;
  double utilization = 0;
};

struct ResourceReport {
  std::string name;
  double utilization = 0;
  std::int64_t timeouts = 0;
  /// Of those who got a permit.
  std::optional<TimeSummary> wait;
};

struct JobReport {
  std::string name;
  std::int64_t arrived = 0;
  std::int64_t completed = 0;
  std::int64_t rejected = 0;
  std::int64_t failed = 0;
  std::int64_t timed_out = 0;
  std::int64_t cancelled = 0;
  std::int64_t retries = 0;
  double throughput_per_s = 0;
  std::optional<TimeSummary> wait;
  std::optional<TimeSummary> latency;

  [[nodiscard]] std::int64_t unfinished() const {
    return arrived - completed - rejected - failed - timed_out - cancelled;
  }
  [[nodiscard]] double loss() const {
    return arrived > 0 ? static_cast<double>(arrived - completed) / static_cast<double>(arrived)
                       : 0;
  }
};

struct Report {
  std::string name;
  Engine engine = Engine::sim;
  std::uint64_t seed = 0;
  RunOutcome outcome = RunOutcome::finished;
  Duration makespan{};
  double work_s = 0;
  Duration span{};
  std::vector<PoolReport> pools;
  std::vector<JobReport> jobs;
  std::vector<Finding> findings;
  std::vector<ResourceReport> resources;
};

std::string to_json(const Report& report);
/// For people.
std::string to_text(const Report& report);

}  // namespace poolscope
