#pragma once

#include <memory>
#include <vector>

#include "poolscope/analysis/report.hpp"
#include "poolscope/analysis/time_samples.hpp"
#include "poolscope/trace/names.hpp"
#include "poolscope/trace/trace_state.hpp"

namespace poolscope {

/// The report's figures, gathered from events as they pass, in memory that does not grow with them.
class Metrics {
 public:
  explicit Metrics(std::shared_ptr<const Scenario> scenario);

  void observe(const Event& event, const TraceState& after);
  [[nodiscard]] Report report(const TraceState& state, const Names& names,
                              RunOutcome outcome) const;

 private:
  /// The integral over time of a count of threads or permits, which can be read as of the last
  /// task's end even though they come and go after it.
  class ThreadTime {
   public:
    void set(int threads, Instant time, Instant last_task_end);
    [[nodiscard]] double until(Instant last_task_end) const;

   private:
    struct Mark {
      Instant time;
      int threads = 0;
      double integral = 0;

      [[nodiscard]] double integral_at(Instant later) const;
    };

    Mark latest_;
    /// The mark that was in force when the last task ended, if there are later ones.
    Mark at_task_end_;
  };

  struct PoolFigures {
    PoolReport report;
    ThreadTime alive;
    ThreadTime occupied;
  };
  struct ResourceFigures {
    ThreadTime permits;
    ThreadTime held;
    TimeSamples waits;
  };
  struct JobFigures {
    JobReport report;
    TimeSamples waits;
    TimeSamples latencies;
  };

  void observe_pool(PoolId id, const TraceState& after);
  ResourceFigures& observe_resource(SemaphoreId id, const TraceState& after);
  void observe_request(const Event& event);
  JobFigures* counted(JobId job, Instant due);

  std::shared_ptr<const Scenario> scenario_;
  Instant last_task_end_;
  std::vector<PoolFigures> pools_;
  std::vector<ResourceFigures> resources_;
  std::vector<JobFigures> jobs_;
};

}  // namespace poolscope
