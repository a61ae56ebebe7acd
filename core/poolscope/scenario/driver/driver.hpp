#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "poolscope/scenario/driver/job.hpp"
#include "poolscope/scenario/driver/submitter.hpp"

namespace poolscope {

/// A scenario's pools, jobs and submitters in a context. It uses only the library's public API.
/// `open`, `perform` and `close` are for one thread of that context.
class Driver {
 public:
  Driver(Context& context, const Scenario& scenario);

  void open();
  void perform(const Action& action);
  /// After the context has been aborted. The common pool's tasks may still refer to the driver, so
  /// it must outlive the context.
  void close();

  /// From any thread, once it is open.
  [[nodiscard]] bool has_outstanding_work() const { return ledger_.outstanding.load() > 0; }
  [[nodiscard]] bool is_quiet() const;

 private:
  struct Source {
    Source(Ledger& ledger, const OpenPools& pools, JobId id, std::shared_ptr<const JobSpec> spec,
           RandomStream stream)
        : job(ledger, pools, id, std::move(spec)), random(stream) {}

    Job job;
    RandomStream random;
    std::deque<Submitter> submitters;
    std::uint64_t submitted_by_action = 0;
  };

  void change_machine(const Machine& machine);
  void update_submitters(std::size_t job, Instant now);

  Ledger ledger_;
  const RandomStream random_;
  Settings settings_;
  OpenPools pools_;
  std::deque<Source> sources_;
  ThreadGroup threads_;
};

}  // namespace poolscope
