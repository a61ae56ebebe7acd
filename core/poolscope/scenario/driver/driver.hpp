#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "poolscope/scenario/driver/job.hpp"
#include "poolscope/scenario/driver/submitter.hpp"

namespace poolscope {

/// A scenario's pools, jobs and submitters in a context. It uses only the library's public API.
/// `open`, `perform` and `close` are for one thread of that context, which runs no task.
class Driver {
 public:
  Driver(Context& context, const Scenario& scenario);

  void open();
  void perform(const Action& action);
  /// After the context has been aborted. The driver must outlive the context.
  void close();

  // From any thread.
  [[nodiscard]] bool has_outstanding_work() const { return ledger_.has_outstanding_work(); }
  /// Why the run has turned out to be bad input, if it has.
  [[nodiscard]] std::optional<std::string> refusal() const { return ledger_.refusal(); }

 private:
  struct Source {
    Source(Ledger& ledger, JobId id, std::shared_ptr<const JobSpec> spec, RandomStream stream)
        : job(ledger, id, std::move(spec)), random(stream) {}

    Job job;
    RandomStream random;
    /// For each entry, one for each of its clients.
    std::deque<std::deque<Submitter>> submitters;
    std::uint64_t submitted_by_action = 0;
  };

  void change_machine(const Machine& machine);
  void place(std::size_t pool);
  void update_submitters(std::size_t job, Instant now);
  void submit(Source& source, int count, Instant due);
  static void cancel(Source& source);
  static void stop(OpenPool& pool);

  Ledger ledger_;
  const RandomStream random_;
  Settings settings_;
  std::deque<Source> sources_;
};

}  // namespace poolscope
